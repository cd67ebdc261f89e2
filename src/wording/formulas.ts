import { formatFigure, formatScore } from "./format";
import { sizeOf, type TreeNode, type TreeSummary } from "../model/tree";
import { wordMean } from "./tree";

const MOST_TERMS = 6;

/** A count as it is, and a weight to six digits. */
export function wordAmount(amount: number): string {
  return formatFigure(amount, 6);
}

export function wordFraction(part: number, whole: number): string {
  return `${wordAmount(part)}/${wordAmount(whole)}`;
}

/** Terms with a sign between them, and an ellipsis for those past the first few. */
export function joinTerms(terms: string[], sign: string): string {
  return (terms.length > MOST_TERMS ? [...terms.slice(0, MOST_TERMS - 1), "…"] : terms).join(sign);
}

function amountsOf(node: TreeNode): number[] {
  return node.classWeights ?? node.classCounts!;
}

/** Each class that is present, with its share as a fraction and a decimal. */
export function sharesFormula(node: TreeNode, classes: string[]): string {
  const size = sizeOf(node);
  const terms = amountsOf(node).flatMap((amount, label) =>
    amount > 0 ? `${classes[label]}: ${wordFraction(amount, size)} = ${formatFigure(amount / size)}` : [],
  );
  return joinTerms(terms, ", ");
}

export function entropyFormula(amounts: number[], size: number): string {
  const shares = amounts.filter((amount) => amount > 0).map((amount) => wordFraction(amount, size));
  const terms = shares.map((share) => `${share}·log₂(${share})`);
  return `−${joinTerms(terms, " − ")}`;
}

function giniFormula(amounts: number[], size: number): string {
  const squares = amounts.map((amount) => `(${wordFraction(amount, size)})²`);
  return `1 − ${joinTerms(squares, " − ")}`;
}

/** A criterion that is not here is shown as a function of the class shares. */
const IMPURITY_FORMULAS = new Map<string, (amounts: number[], size: number) => string>([
  ["gini", giniFormula],
  ["entropy", entropyFormula],
  ["gain-ratio", entropyFormula],
  ["error", (amounts, size) => `1 − ${wordFraction(Math.max(...amounts), size)}`],
]);

/** A node's impurity, or its newton score, with its own figures filled in. */
export function nodeFormula(node: TreeNode, tree: TreeSummary, lambda: number): string {
  const size = sizeOf(node);
  if (node.rows === 0) return "no rows";
  if (node.newton) {
    const { gradient, hessian } = node.newton;
    return `G²/(H+λ) = (${wordAmount(gradient)})² / (${wordAmount(hessian)} + ${wordAmount(lambda)})`;
  }
  if (tree.task === "regression") {
    const mean = node.prediction as number;
    const distance = `y ${mean < 0 ? "+" : "−"} ${wordMean(Math.abs(mean), { ...tree, targetFormat: undefined }, 6)}`;
    const sum = node.weight === undefined ? "Σ" : "Σw";
    return `${sum}(${distance})² / ${wordAmount(size)} = ${wordAmount(node.impurity * size)} / ${wordAmount(size)}`;
  }
  const amounts = amountsOf(node).filter((amount) => amount > 0);
  const formula = IMPURITY_FORMULAS.get(tree.criterion);
  const shares = amounts.map((amount) => wordFraction(amount, size));
  return formula ? formula(amounts, size) : `${tree.criterion}(${joinTerms(shares, ", ")})`;
}

/** What G and H sum, for the loss that the task implies. */
export function gradientFormula({ task }: TreeSummary): string {
  return task === "regression"
    ? "G = Σ(m − y) and H = Σ1 over the rows, where m is the mean of all rows"
    : "G = Σ(p − y) and H = Σp(1 − p) over the rows, where y is 1 for the second class and p is its share of all rows";
}

export function differenceFormula(from: number, less: number): string {
  return `${formatScore(from)} − ${formatScore(less)}`;
}
