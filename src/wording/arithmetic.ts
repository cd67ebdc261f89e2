import { sum } from "d3-array";
import { countOf, formatScore } from "./format";
import {
  differenceFormula,
  entropyFormula,
  gradientFormula,
  joinTerms,
  nodeFormula,
  sharesFormula,
  wordAmount,
  wordFraction,
} from "./formulas";
import type { NodeDetail, Trial } from "../protocol/inspection";
import { sizeOf, type TreeNode, type TreeSummary } from "../model/tree";
import { columnNamed, wordBranch, wordMean } from "./tree";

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

/** From a node's counts to its gain. A node without a split stops at its impurity. */
export function arithmeticOf(trial: Trial, tree: TreeSummary, setting: Setting): Step[] {
  const { node } = trial;
  const own = node.newton?.score ?? node.impurity;
  const label = node.newton ? "Score" : "Impurity";
  const parent: Step = {
    kind: "parent",
    label,
    working: [nodeFormula(node, tree, setting.lambda)],
    value: own,
    bar: [0, own],
  };
  const opening = [makeUp(node, tree), parent];
  if (!node.split) return opening;
  const children = childSteps(trial, tree, setting.lambda);
  const total = node.newton ? own + node.gain! : node.weightedChildImpurity!;
  const terms = children.map(({ value }) => formatScore(value!));
  return [
    ...opening,
    ...children,
    {
      kind: "total",
      label: node.newton ? "Children's scores" : "Weighted child impurity",
      working: [joinTerms(terms, " + ")],
      value: total,
      bar: [0, total],
    },
    {
      kind: "result",
      label: "Gain",
      working: [node.newton ? differenceFormula(total, own) : differenceFormula(own, total)],
      value: node.gain,
      bar: [Math.min(own, total), Math.max(own, total)],
    },
    weightedGainStep(node, setting.rootSize),
    ...ratioSteps(trial),
  ];
}

/** Undefined unless the criterion ranks by it. */
export function gainRatioOf({ gain = 0, splitInformation }: TreeNode): number | undefined {
  return splitInformation && gain / splitInformation;
}

function makeUp(node: TreeNode, tree: TreeSummary): Step {
  if (node.newton) return { kind: "note", label: "Gradients", working: [gradientFormula(tree)] };
  const weighted = node.weight === undefined ? "" : " by weight";
  if (tree.classes) return { kind: "note", label: `Shares${weighted}`, working: [sharesFormula(node, tree.classes)] };
  return { kind: "note", label: `Mean${weighted}`, working: [wordMean(node.prediction as number, tree, 6)] };
}

function childSteps({ node, children }: Trial, tree: TreeSummary, lambda: number): Step[] {
  const split = node.split!;
  const column = columnNamed(tree, split.column);
  const parts = children.map((child) => child.newton?.score ?? (sizeOf(child) / sizeOf(node)) * child.impurity);
  const listed = children.length > MOST_CHILDREN ? MOST_CHILDREN - 1 : children.length;
  const stacked = (from: number, to: number): Pick<Step, "kind" | "value" | "bar"> => ({
    kind: "child",
    value: sum(parts.slice(from, to)),
    bar: [sum(parts.slice(0, from)), sum(parts.slice(0, to))],
  });
  const steps = children.slice(0, listed).map((child, position): Step => {
    const formula = nodeFormula(child, tree, lambda);
    const impurity = formatScore(child.impurity);
    const contribution = `${wordFraction(sizeOf(child), sizeOf(node))} × ${impurity}`;
    return {
      ...stacked(position, position + 1),
      label: wordBranch(split, position, column, LEVEL_LIMIT),
      working: child.newton || child.rows === 0 ? [formula] : [`${formula} = ${impurity}`, contribution],
    };
  });
  if (listed === children.length) return steps;
  const label = countOf(children.length - listed, "more branch", "more branches");
  return [...steps, { ...stacked(listed, children.length), label, working: [] }];
}

function weightedGainStep(node: TreeNode, rootSize: number): Step {
  const gain = formatScore(node.gain!);
  const working = node.newton
    ? `${gain} / ${wordAmount(rootSize)}`
    : `${wordFraction(sizeOf(node), rootSize)} × ${gain}`;
  return { kind: "note", label: "Weighted gain", working: [working], value: node.weightedGain };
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
