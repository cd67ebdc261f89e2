import { countOf, formatCount, formatShare, oneLine } from "../wording/format";
import type { Note } from "../model/note";
import type { TreeNode, TreeSummary } from "../model/tree";
import { wordFacts, wordOutcome } from "../wording/tree";

const MOST_COLUMNS = 10;
const MOST_NOTES = 20;

/** A tree in few enough words for a language model: its score, what to beware of, and its largest leaves as rules. */
export function toBriefing(
  tree: TreeSummary,
  root: TreeNode,
  leaves: { rule: string; node: TreeNode }[],
  notes: Note[],
): string {
  const section = (title: string, items: string[], total: number = items.length): string[] => {
    const part = items.length < total ? ` (the first ${formatCount(items.length)} of ${formatCount(total)})` : "";
    return items.length > 0 ? ["", `${title}${part}:`, ...items.map((item) => `- ${item}`)] : [];
  };
  const used = tree.columns.filter(({ importance }) => importance > 0).sort((a, b) => b.importance - a.importance);
  const lines = [
    `${tree.target}: ${tree.task} by ${tree.criterion}`,
    wordFacts(tree, root).join(", "),
    ...section(
      "Notes",
      notes.slice(0, MOST_NOTES).map(({ message }) => message),
      notes.length,
    ),
    ...section(
      "Columns by share of gain",
      used.slice(0, MOST_COLUMNS).map(({ name, importance }) => `${name}: ${formatShare(importance)}`),
      used.length,
    ),
    ...section(
      "Rules, largest first, with figures from the training rows",
      leaves.map(({ rule, node }) => `${rule} → ${wordOutcome(node, tree)}, ${countOf(node.rows, "row")}`),
      tree.leaves,
    ),
  ];
  return lines.map((line) => oneLine(line)).join("\n");
}
