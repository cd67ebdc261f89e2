import { formatFigure, formatScore } from "./format";
import { sizeOf, type TreeNode, type TreeSummary } from "../model/tree";
import { timeUnitOf } from "./node";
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
function sharesFormula(node: TreeNode, classes: string[]): string {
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

/** How one criterion's figures are worked out, with a node's own numbers filled in. */
interface CriterionWording {
  /** What the node is made of, which the formula then uses. */
  makeUp(node: TreeNode, tree: TreeSummary): { label: string; working: string };
  /** Its impurity or score. */
  formula(node: TreeNode, tree: TreeSummary, lambda: number): string;
}

const byWeight = (node: TreeNode): string => (node.weight === undefined ? "" : " by weight");

function ofClasses(formula: (amounts: number[], size: number) => string): CriterionWording {
  return {
    makeUp: (node, { classes }) => ({
      label: node.shares ? "Balanced shares" : `Shares${byWeight(node)}`,
      working: sharesFormula(node, classes!),
    }),
    formula: (node) =>
      formula(
        amountsOf(node).filter((amount) => amount > 0),
        sizeOf(node),
      ),
  };
}

/** An impurity that is the mean of a term over the rows, given the prediction as a bare number. */
function meanFormula(term: (prediction: string, sign: string) => string): CriterionWording["formula"] {
  return (node, tree) => {
    const prediction = node.prediction as number;
    const bare = wordMean(Math.abs(prediction), { ...tree, targetFormat: undefined }, 6);
    const [size, total] = [sizeOf(node), node.impurity * sizeOf(node)].map(wordAmount);
    return `Σ${node.weight === undefined ? "" : "w"}${term(bare, prediction < 0 ? "+" : "−")} / ${size} = ${total} / ${size}`;
  };
}

function varianceFormula(node: TreeNode, tree: TreeSummary, lambda: number): string {
  const unit = timeUnitOf(tree);
  const fromDate = unit && `${unit.name} from ${wordMean(node.prediction as number, tree)}`;
  return meanFormula((mean, sign) => `(${fromDate ?? `y ${sign} ${mean}`})²`)(node, tree, lambda);
}

const meanMakeUp: CriterionWording["makeUp"] = (node, tree) => {
  const { target, exposure } = tree;
  const mean = wordMean(node.prediction as number, tree, 6);
  if (exposure === undefined) return { label: `Mean${byWeight(node)}`, working: mean };
  const fraction = `${wordAmount((node.prediction as number) * sizeOf(node))} / ${wordAmount(sizeOf(node))}`;
  const terms = `A row's y is its ${target} / ${exposure}, and w its ${exposure}`;
  return { label: "Rate", working: `Σ ${target} / Σ ${exposure} = ${fraction} = ${mean}. ${terms}` };
};

const WORDINGS: Record<string, CriterionWording> = {
  gini: ofClasses(giniFormula),
  entropy: ofClasses(entropyFormula),
  "gain-ratio": ofClasses(entropyFormula),
  error: ofClasses((amounts, size) => `1 − ${wordFraction(Math.max(...amounts), size)}`),
  variance: { makeUp: meanMakeUp, formula: varianceFormula },
  poisson: {
    makeUp: meanMakeUp,
    formula: (node, tree, lambda) =>
      node.prediction === 0 ? "every y is 0" : meanFormula((mean) => ` y·ln(y / ${mean})`)(node, tree, lambda),
  },
  log: {
    makeUp: (node, tree) => ({
      label: `Typical value${byWeight(node)}`,
      working: `exp(mean of ln y) = exp(${wordAmount(Math.log(node.prediction as number))}) = ${wordMean(node.prediction as number, tree, 6)}`,
    }),
    formula: meanFormula((typical) => `(ln y − ln ${typical})²`),
  },
  rank: {
    makeUp: (node, tree) => ({
      label: `Typical value${byWeight(node)}`,
      working: `${wordMean(node.prediction as number, tree, 6)} has these rows' mean score. A value's score is s(y) = ln(q / (1 − q)), where q is its percentile among all rows`,
    }),
    formula: meanFormula((typical, sign) => `(s(y) − s(${sign === "+" ? "−" : ""}${typical}))²`),
  },
  newton: {
    makeUp: (_node, { task }) => ({
      label: "Gradients",
      working:
        task === "regression"
          ? "G = Σ(m − y) and H = Σ1 over the rows, where m is the mean of all rows"
          : "G = Σ(p − y) and H = Σp(1 − p) over the rows, where y is 1 for the second class and p is its share of all rows",
    }),
    formula: ({ newton }, _tree, lambda) =>
      `G²/(H+λ) = (${wordAmount(newton!.gradient)})² / (${wordAmount(newton!.hessian)} + ${wordAmount(lambda)})`,
  },
};

/** A criterion that has no wording is shown as a function of the class shares, or of the targets. */
export function wordingOf({ criterion, task }: TreeSummary): CriterionWording {
  if (Object.hasOwn(WORDINGS, criterion)) return WORDINGS[criterion];
  if (task === "regression") return { makeUp: meanMakeUp, formula: () => `${criterion}(y)` };
  const shares = (amounts: number[], size: number): string[] => amounts.map((amount) => wordFraction(amount, size));
  return ofClasses((amounts, size) => `${criterion}(${joinTerms(shares(amounts, size), ", ")})`);
}

/** A node's impurity, or its score, with its own figures filled in. */
export function nodeFormula(node: TreeNode, tree: TreeSummary, lambda: number): string {
  return node.rows === 0 ? "no rows" : wordingOf(tree).formula(node, tree, lambda);
}

export function differenceFormula(from: number, less: number): string {
  return `${formatScore(from)} − ${formatScore(less)}`;
}
