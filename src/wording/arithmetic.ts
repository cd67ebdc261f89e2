import { sum } from "d3-array";
import { countOf, formatScore } from "./format";
import {
  differenceFormula,
  entropyFormula,
  joinTerms,
  nodeFormula,
  wordAmount,
  wordFraction,
  wordingOf,
} from "./formulas";
import type { NodeDetail, Trial } from "../protocol/inspection";
import { sizeOf, type TreeNode, type TreeSummary } from "../model/tree";
import { inDrawnOrder, wordSpread } from "./node";
import { columnNamed, wordBranch } from "./tree";

const MOST_CHILDREN = 8;
const LEVEL_LIMIT = 4;

/** One line of a split's arithmetic. */
export interface Step {
  kind: "note" | "parent" | "child" | "total" | "result";
  label: string;
  /** How the value comes about, with the node's own figures filled in. */
  working: string[];
  value?: number;
  /** Its stretch of the scale that all bars share. */
  bar?: [number, number];
}

type Setting = Pick<NodeDetail, "rootSize" | "lambda">;

/** The two ways of reaching a gain: from impurities, or from scores that are sums over rows. */
interface GainWording {
  own: string;
  total: string;
  valueOf(node: TreeNode): number;
  /** What a child adds to the total, and how that comes from its formula. */
  partOf(child: TreeNode, node: TreeNode, formula: string): { value: number; working: string[] };
  totalOf(node: TreeNode): number;
  gain(own: number, total: number): string;
  weightedGain(node: TreeNode, rootSize: number): string;
}

const FROM_IMPURITY: GainWording = {
  own: "Impurity",
  total: "Weighted child impurity",
  valueOf: (node) => node.impurity,
  partOf(child, node, formula) {
    const impurity = formatScore(child.impurity);
    const working = [`${formula} = ${impurity}`, `${wordFraction(sizeOf(child), sizeOf(node))} × ${impurity}`];
    return { value: (sizeOf(child) / sizeOf(node)) * child.impurity, working: child.rows > 0 ? working : [formula] };
  },
  totalOf: (node) => node.weightedChildImpurity!,
  gain: differenceFormula,
  weightedGain: (node, rootSize) => `${wordFraction(sizeOf(node), rootSize)} × ${formatScore(node.gain!)}`,
};

const FROM_SCORES: GainWording = {
  own: "Score",
  total: "Children's scores",
  valueOf: (node) => node.newton!.score,
  partOf: (child, _node, formula) => ({ value: child.newton!.score, working: [formula] }),
  totalOf: (node) => node.newton!.score + node.gain!,
  gain: (own, total) => differenceFormula(total, own),
  weightedGain: (node, rootSize) => `${formatScore(node.gain!)} / ${wordAmount(rootSize)}`,
};

export function gainWordingOf(node: TreeNode): GainWording {
  return node.newton ? FROM_SCORES : FROM_IMPURITY;
}

/** From a node's counts to its gain. A node without a split stops at its impurity. */
export function arithmeticOf(trial: Trial, tree: TreeSummary, { rootSize, lambda }: Setting): Step[] {
  const { node } = trial;
  const wording = gainWordingOf(node);
  const own = wording.valueOf(node);
  const makeUp = wordingOf(tree).makeUp(node, tree);
  const spread = !node.newton && tree.criterion === "variance" && wordSpread(node, tree);
  const working = [nodeFormula(node, tree, lambda), ...(spread ? [`a spread of ${spread}`] : [])];
  const opening: Step[] = [
    { kind: "note", label: makeUp.label, working: [makeUp.working] },
    { kind: "parent", label: wording.own, working, value: own, bar: [0, own] },
  ];
  if (!node.split) return opening;
  const children = childSteps(trial, tree, lambda);
  const total = wording.totalOf(node);
  const terms = children.map(({ value }) => formatScore(value!));
  return [
    ...opening,
    ...children,
    { kind: "total", label: wording.total, working: [joinTerms(terms, " + ")], value: total, bar: [0, total] },
    {
      kind: "result",
      label: "Gain",
      working: [wording.gain(own, total)],
      value: node.gain,
      bar: [Math.min(own, total), Math.max(own, total)],
    },
    { kind: "note", label: "Weighted gain", working: [wording.weightedGain(node, rootSize)], value: node.weightedGain },
    ...ratioSteps(trial),
  ];
}

/** Undefined unless the criterion ranks by it. */
export function gainRatioOf({ gain = 0, splitInformation }: TreeNode): number | undefined {
  return splitInformation && gain / splitInformation;
}

function childSteps({ node, children }: Trial, tree: TreeSummary, lambda: number): Step[] {
  const split = node.split!;
  const column = columnNamed(tree, split.column);
  const worked = inDrawnOrder(split, [...children.entries()]).map(([position, child]) => ({
    position,
    ...gainWordingOf(node).partOf(child, node, nodeFormula(child, tree, lambda)),
  }));
  const parts = worked.map(({ value }) => value);
  const listed = children.length > MOST_CHILDREN ? MOST_CHILDREN - 1 : children.length;
  const stacked = (from: number, to: number): Pick<Step, "kind" | "value" | "bar"> => ({
    kind: "child",
    value: sum(parts.slice(from, to)),
    bar: [sum(parts.slice(0, from)), sum(parts.slice(0, to))],
  });
  const steps = worked.slice(0, listed).map(({ position, working }, at): Step => ({
    ...stacked(at, at + 1),
    label: wordBranch(split, position, column, LEVEL_LIMIT),
    working,
  }));
  if (listed === children.length) return steps;
  const label = countOf(children.length - listed, "more branch", "more branches");
  return [...steps, { ...stacked(listed, children.length), label, working: [] }];
}

function ratioSteps({ node, children }: Trial): Step[] {
  const { gain = 0, splitInformation } = node;
  if (splitInformation === undefined) return [];
  const working = [entropyFormula(children.map(sizeOf), sizeOf(node))];
  const ratio = `${formatScore(gain)} / ${formatScore(splitInformation)}`;
  return [
    { kind: "note", label: "Split information", working, value: splitInformation },
    { kind: "result", label: "Gain ratio", working: [ratio], value: gainRatioOf(node) },
  ];
}
