import { countOf, formatCount, formatFigure, formatScore, formatShare } from "../../model/format";
import { pathTo, ruleOf, wordRule } from "../../model/rule";
import { wordForced } from "../../model/steering-wording";
import { classShares, type Tree, type TreeNode } from "../../model/tree";
import { wordMean, wordMissing, wordPrediction, wordSplit, wordStop, wordTie } from "../../model/wording";
import { classColor } from "../palette";
import { escapeHtml, swatch } from "./markup";

const MAX_CLASSES = 8;
const LEVEL_LIMIT = 8;

/** What hovering a node shows. */
export function figuresOf(tree: Tree, id: number): string {
  const node = tree.nodes[id];
  const { split, rows, weight } = node;
  const title = split ? wordSplit(split, tree, LEVEL_LIMIT) : `Predicts ${wordPrediction(node, tree)}`;
  const rule = wordRule(ruleOf(pathTo(id, (each) => tree.nodes[each])), tree.columns, LEVEL_LIMIT);
  const remarks = [wordStop(node, tree), wordForced(node, tree), wordTie(node), split && wordMissing(split)];
  return [
    `<h2>${escapeHtml(title)}</h2><p>${id > 0 ? "Where " : ""}${escapeHtml(rule)}</p><table>`,
    line("Rows", formatCount(rows), id > 0 ? `${formatShare(rows / tree.nodes[0].rows)} of all` : ""),
    weight === undefined ? "" : line("Weight", formatFigure(weight, 6)),
    ...outcomes(node, tree),
    "</table><table>",
    ...scores(node, tree),
    "</table>",
    ...remarks.map((remark) => (remark ? `<p>${escapeHtml(remark)}</p>` : "")),
  ].join("");
}

function line(label: string, value: string, aside: string = "", color?: string): string {
  const cells = `<td class="soft">${escapeHtml(aside)}</td><td>${escapeHtml(value)}</td>`;
  return `<tr><th>${color ? swatch(color) : ""}${escapeHtml(label)}</th>${cells}</tr>`;
}

function outcomes(node: TreeNode, tree: Tree): string[] {
  const { classes } = tree;
  if (!classes) return [line("Mean", wordMean(node.prediction as number, tree, 6))];
  const present = classShares(node).flatMap((share, index) => (share > 0 ? [{ share, index }] : []));
  const shown = present.sort((a, b) => b.share - a.share).slice(0, MAX_CLASSES);
  const basis = node.weight === undefined ? "" : " of weight";
  const lines = shown.map(({ share, index }) =>
    line(classes[index], formatCount(node.classCounts![index]), formatShare(share) + basis, classColor(index)),
  );
  const others = present.length - shown.length;
  return others > 0 ? [...lines, line(countOf(others, "other class", "other classes"), "")] : lines;
}

function scores({ impurity, weightedChildImpurity, gain, splitInformation, newton }: TreeNode, tree: Tree): string[] {
  const figures: [string, number | undefined, string?][] = [
    ["Impurity", impurity, tree.criteria.find(({ name }) => name === tree.criterion)?.impurityName],
    ["Weighted child impurity", weightedChildImpurity],
    ["Score here", newton?.score, "G²/(H+λ)"],
    ["Children's scores", newton && gain !== undefined ? newton.score + gain : undefined],
    ["Gain", gain],
    ["Gain ratio", splitInformation && gain! / splitInformation],
  ];
  return figures.flatMap(([label, value, aside]) =>
    value === undefined ? [] : line(label, formatScore(value), aside),
  );
}
