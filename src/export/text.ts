import { formatCount, formatScore, oneLine } from "../wording/format";
import { figuresOf, timeUnitOf, wordSize } from "../wording/node";
import { wordMark } from "../wording/steering";
import type { Tree, TreeNode } from "../model/tree";
import { columnNamed, wordBranch, wordFacts, wordOutcome } from "../wording/tree";
import { stores } from "../model/imported";

/** Deeper lines give their depth as a number, so that the text grows with the nodes and not with their square. */
const MAX_INDENT = 24;

interface Line {
  node: TreeNode;
  rule: string;
  /** The guide lines of the node's ancestors. */
  indent: string;
  isLast: boolean;
}

/** The whole tree as indented rules, one node a line. */
export function toText(tree: Tree): string {
  return `${[...textLines(tree)].join("\n")}\n`;
}

export function* textLines(tree: Tree): Generator<string> {
  const [root] = tree.nodes;
  const per = tree.exposure === undefined ? "" : ` per ${tree.exposure}`;
  const unit = timeUnitOf(tree);
  yield* [
    oneLine(`${tree.target}${per}: ${tree.task} by ${tree.criterion}${unit ? `, in ${unit.name}²` : ""}`),
    wordFacts(tree, root).join(", "),
    "",
  ];
  const pending: Line[] = [{ node: root, rule: "All rows", indent: "", isLast: true }];
  for (let line = pending.pop(); line; line = pending.pop()) {
    yield oneLine(`${guide(line)}${line.rule}${describe(figuresOf(line.node, tree), tree)}`);
    const { split, children, depth } = line.node;
    if (!split) continue;
    const indent = depth === 0 || depth >= MAX_INDENT ? line.indent : line.indent + (line.isLast ? "   " : "│  ");
    const column = columnNamed(tree, split.column);
    for (let child = children.length - 1; child >= 0; child--) {
      const rule = wordBranch(split, child, column);
      pending.push({ node: tree.nodes[children[child]], rule, indent, isLast: child === children.length - 1 });
    }
  }
}

function guide({ node: { depth }, indent, isLast }: Line): string {
  if (depth === 0) return "";
  return `${indent}${isLast ? "└─" : "├─"} ${depth > MAX_INDENT ? `(depth ${formatCount(depth)}) ` : ""}`;
}

function describe(node: TreeNode, tree: Tree): string {
  const figures = wordSize(node) + (stores(tree, "impurity") ? `, impurity ${formatScore(node.impurity)}` : "");
  const mark = node.forced ? `, ${wordMark(node)}: gave up ${formatScore(node.forced.gainGivenUp)}` : "";
  if (node.gain === undefined) return ` → ${wordOutcome(node, tree)}  [${figures}${mark}]`;
  const { lookahead } = node;
  const ahead = lookahead
    ? `, look-ahead: gave up ${formatScore(lookahead.gainGivenUp)} for ${formatScore(lookahead.gainBought)} below`
    : "";
  return `  [${figures}, gain ${formatScore(node.gain)}${mark}${ahead}]`;
}
