import type { ColumnInfo } from "../model/column";
import { formatScore } from "./format";
import { wordLookaheadSplit } from "./lookahead";
import type { Steer } from "../model/steering";
import type { TreeNode, TreeSummary } from "../model/tree";
import { columnNamed, wordBranch, wordCut } from "./tree";

const LEVEL_LIMIT = 3;

/** Such as `split "age ≤ 30" at the root` or `decision to stop where plan is basic`. */
export function wordSteer({ path, action }: Steer, columns: ColumnInfo[]): string {
  const infoOn = (name: string): ColumnInfo | undefined => columns.find((column) => column.name === name);
  const last = path.at(-1);
  const place = last
    ? `where ${wordBranch(last.split, last.child, infoOn(last.split.column), LEVEL_LIMIT)}`
    : "at the root";
  if (typeof action === "string") return `decision to ${action === "leaf" ? "stop" : "grow"} ${place}`;
  return `split "${wordCut(action, infoOn(action.column), LEVEL_LIMIT)}" ${place}`;
}

/** The word that marks a node which is not the criterion's doing. */
export function wordMark({ forced }: TreeNode): "kept" | "steered" | undefined {
  return forced && (forced.steer === undefined ? "kept" : "steered");
}

/** What steering or look-ahead did to a node, and at what cost. That a leaf was made by hand is for `wordStop` to say. */
export function wordForced(node: TreeNode, tree: TreeSummary): string | undefined {
  const { forced, split } = node;
  if (!forced) return wordLookaheadSplit(node, tree);
  const { steer, instead, gainGivenUp } = forced;
  const rival = instead && `“${wordCut(instead, columnNamed(tree, instead.column), LEVEL_LIMIT)}”`;
  const cost = gainGivenUp > 0 ? `gives up ${formatScore(gainGivenUp)} of gain` : "gives up no gain";
  if (!split) return rival && `Not splitting by ${rival} ${cost}.`;
  const lead = steer === undefined ? "Kept only for a decision below." : "You asked for this split.";
  return `${lead} It ${rival ? `replaces ${rival} and ` : ""}${cost}.`;
}
