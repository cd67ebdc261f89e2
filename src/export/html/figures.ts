import { countOf, formatCount, formatFigure, formatScore, formatShare } from "../../wording/format";
import { pathTo, ruleOf } from "../../model/rule";
import { wordRule } from "../../wording/rule";
import { wordForced } from "../../wording/steering";
import { classShares, type Tree, type TreeNode } from "../../model/tree";
import { wordMean, wordMissing, wordPrediction, wordSplit, wordStop, wordTie } from "../../wording/tree";
import { classColor } from "../../diagram/palette";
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
    "</table>",
    ...scores(node, tree),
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

type Score = [label: string, value: number | undefined, aside?: string];

/** Newton's gain comes from scores. Impurity is set apart, so that nobody subtracts the wrong figures. */
function scores(node: TreeNode, tree: Tree): string[] {
  const { impurity, weightedChildImpurity, gain, splitInformation, newton } = node;
  const impurities = (name?: string): Score[] => [
    ["Impurity", impurity, name],
    ["Weighted child impurity", weightedChildImpurity],
  ];
  if (!newton) {
    const name = tree.criteria.find(({ name }) => name === tree.criterion)?.impurityName;
    return [
      scoreTable([...impurities(name), ["Gain", gain], ["Gain ratio", splitInformation && gain! / splitInformation]]),
    ];
  }
  return [
    scoreTable([
      ["Score", newton.score, "G²/(H+λ)"],
      ["Children's scores", gain === undefined ? undefined : newton.score + gain],
      ["Gain", gain],
    ]),
    scoreTable(impurities(`${tree.classes ? "Gini" : "variance"}, not used`)),
  ];
}

function scoreTable(figures: Score[]): string {
  const lines = figures.map(([label, value, aside]) =>
    value === undefined ? "" : line(label, formatScore(value), aside),
  );
  return `<table>${lines.join("")}</table>`;
}
