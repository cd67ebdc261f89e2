import { arithmeticOf } from "../wording/arithmetic";
import { countOf, formatScore, oneLine } from "../wording/format";
import type { NodeDetail, Trial } from "../protocol/inspection";
import { wordRule } from "../wording/rule";
import type { TreeSummary } from "../model/tree";
import { wordHeading } from "../wording/tree";

/** Users' text stays text: whatever could start markup, a link, maths or a table cell gets a backslash. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&~$#@:]|(?<=www)\./gi, "\\$&");
}

/** The arithmetic of a node, or of a split that is being tried on it, as a Markdown table. */
export function arithmeticToMarkdown(trial: Trial, detail: NodeDetail, tree: TreeSummary): string {
  const row = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const rows = arithmeticOf(trial, tree, detail).map(({ kind, label, working, value }) => {
    const cells = [label, working.join("; "), value === undefined ? "" : formatScore(value)].map(escapeMarkdown);
    return row(kind === "result" ? [`**${cells[0]}**`, cells[1], `**${cells[2]}**`] : cells);
  });
  const facts = `${wordRule(detail.rule, tree.columns)} (${countOf(trial.node.rows, "row")}), scored by ${tree.criterion}.`;
  return [
    `### ${escapeMarkdown(wordHeading(trial.node, tree))}`,
    "",
    `Node: ${escapeMarkdown(facts)}`,
    "",
    row(["Step", "Working", "Value"]),
    row(["---", "---", "---:"]),
    ...rows,
    "",
  ].join("\n");
}
