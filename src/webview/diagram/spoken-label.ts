import { isFolded, type Shown } from "../../diagram/unfold";
import { countOf } from "../../wording/format";
import { wordSize } from "../../wording/node";
import { wordMark } from "../../wording/steering";
import type { TreeSummary } from "../../model/tree";
import { wordAnswer, wordLeaves, wordOutcome, wordSplit } from "../../wording/tree";
import { stores } from "../../model/imported";

const LEVEL_LIMIT = 6;

/** What a screen reader says for a node: how it is reached, what it asks or predicts, and what it hides. */
export function spokenLabel(shown: Shown, tree: TreeSummary): string {
  if (shown.kind === "rest") return `Show ${countOf(shown.count, "more branch", "more branches")}`;
  const { node, parent, position } = shown;
  const answer = parent ? `${wordAnswer(parent.node.split!, position)}: ` : "";
  const rows = wordSize(node) + (node.forced ? `, ${wordMark(node)}` : "");
  if (!node.split)
    return `${answer}${tree.imported?.kind === "boosted" ? "adds" : "predicts"} ${wordOutcome(node, tree)}, ${rows}`;
  const hidden = isFolded(shown) ? `, ${wordLeaves(node.leaves)} folded` : "";
  const outcome = stores(tree, "splitValues") ? `, ${wordOutcome(node, tree)}` : "";
  return `${answer}${wordSplit(node.split, tree, LEVEL_LIMIT)} ${rows}${outcome}${hidden}`;
}
