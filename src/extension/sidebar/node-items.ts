import * as vscode from "vscode";
import type { PagedTree } from "../../engine/rpc/packed-tree";
import { countOf, formatCount, formatFigure } from "../../wording/format";
import { figuresOf, wordLeaf, wordSize } from "../../wording/node";
import { wordForced } from "../../wording/steering";
import type { TreeNode, TreeSummary } from "../../model/tree";
import { columnNamed, wordAnswer, wordBranch, wordQuestion, wordStop } from "../../wording/tree";
import type { Outline, OutlineRow } from "./outline";
import { stores } from "../../model/imported";

const LEVELS_IN_LABEL = 3;
const LEVELS_IN_TOOLTIP = 10;
const RULES_IN_TOOLTIP = 8;
const OPEN_LEVELS = 3;

/** The split above a node, and which of its branches leads here. */
function branchTo(tree: PagedTree, id: number): [split: NonNullable<TreeNode["split"]>, child: number] {
  const { split, children } = tree.node(tree.node(id).parent);
  return [split!, children.indexOf(id)];
}

function ruleOf(tree: PagedTree, id: number): string[] {
  const steps: string[] = [];
  let step = id;
  for (; step > 0 && steps.length < RULES_IN_TOOLTIP; step = tree.node(step).parent) {
    const [split, child] = branchTo(tree, step);
    steps.unshift(wordBranch(split, child, columnNamed(tree.summary, split.column), LEVELS_IN_TOOLTIP));
  }
  if (step > 0) steps.unshift(countOf(tree.node(step).depth, "earlier condition"));
  return steps.length > 0 ? steps.map((text, index) => (index > 0 ? `and ${text}` : text)) : ["All rows"];
}

/** Plain text, so that nothing in a user's names is read as Markdown. */
function tooltipOf(tree: PagedTree, id: number): string {
  const node = figuresOf(tree.node(id), tree.summary);
  const figures = Object.entries({
    Impurity: stores(tree.summary, "impurity") ? node.impurity : undefined,
    "Weighted child impurity": node.weightedChildImpurity,
    Gain: node.gain,
    "Weighted gain": node.weightedGain,
  }).flatMap(([label, value]) => (value === undefined ? [] : `${label}: ${formatFigure(value)}`));
  const outcome =
    wordSize(node) +
    (node.split && !stores(tree.summary, "splitValues")
      ? ""
      : `, ${wordLeaf(node, tree.summary).replace(/^./, (first) => first.toLowerCase())}`);
  const remarks = [wordStop(node, tree.summary), wordForced(node, tree.summary)].filter(Boolean);
  return [...ruleOf(tree, id), "", outcome, ...figures, ...remarks].join("\n");
}

/** The figure leads, since a narrow sidebar cuts off the end of a row. */
function labelOf(node: TreeNode, summary: TreeSummary, weighted: boolean): string {
  if (!node.split) return wordLeaf(node, summary);
  const gain = formatFigure(weighted ? node.weightedGain! : node.gain!, 3);
  return `${gain} · ${wordQuestion(node.split, columnNamed(summary, node.split.column), LEVELS_IN_LABEL)}?`;
}

function nodeItem(outline: Outline, id: number): vscode.TreeItem {
  const { tree, ranked } = outline;
  const node = figuresOf(tree.node(id), tree.summary);
  const item = new vscode.TreeItem(labelOf(node, tree.summary, ranked));
  const rows = wordSize(node);
  item.description = ranked || id === 0 ? rows : `if ${wordAnswer(...branchTo(tree, id))} · ${rows}`;
  if (node.forced) item.iconPath = new vscode.ThemeIcon("pinned");
  item.tooltip = tooltipOf(tree, id);
  if (node.split && !ranked) {
    const { Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    item.collapsibleState = outline.levelOf(id) < OPEN_LEVELS && node.children.length <= 2 ? Expanded : Collapsed;
  }
  return item;
}

export function itemFor(outline: Outline, row: OutlineRow): vscode.TreeItem {
  if (row.kind === "node") return nodeItem(outline, row.id);
  const [label, icon] = {
    start: ["Back to the top", "arrow-up"],
    earlier: [`${formatCount(row.count)} earlier…`, "fold-up"],
    later: [`${formatCount(row.count)} more…`, "fold-down"],
    above: [`${countOf(row.count, "level")} above…`, "fold-up"],
    below: [`${countOf(row.count, "leaf", "leaves")} below…`, "fold-down"],
  }[row.kind];
  return { label, iconPath: new vscode.ThemeIcon(icon) };
}
