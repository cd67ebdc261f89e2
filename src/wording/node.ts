// Pictures take a node's size and figures from here, so that what a node may lack is handled in one place.
import { greatestIndex, sum } from "d3-array";
import type { Condition } from "../model/condition";
import { classShares, type TreeNode, type TreeSummary } from "../model/tree";
import type { NodePrediction } from "../protocol/picture";
import { countOf, formatEstimate, formatFigure, formatShare } from "./format";
import { predictionName, wordPrediction, wordRate, yesChild } from "./tree";
import { stores, type Observed } from "../model/imported";

const MINUTE = 60_000;
const UNITS = {
  minutes: { name: "minutes", size: MINUTE },
  hours: { name: "hours", size: 60 * MINUTE },
  days: { name: "days", size: 24 * 60 * MINUTE },
};
/** A class that says nothing without its column's name. */
const CODE = /^(?:[-+]?\d+(?:\.\d+)?|true|false)$/i;
const YES = /^(?:1|true)$/i;
/** A longer name would widen every card. */
const SHORT_NAME = 10;

/** What a node's edge and its cell in the overview are sized by. */
export function drawnSize(node: TreeNode): number {
  // No row of an attached table need reach a node, and shares of it must still add up.
  return (node.observed?.rows ?? (node.rows || node.cover)) || Number.EPSILON;
}

/** The rows of an attached table or else the tree's own. Some libraries store only a cover. */
export function wordSize({ rows, cover, observed }: TreeNode): string {
  if (observed || rows > 0 || cover === undefined) return countOf(observed?.rows ?? rows, "row");
  return `cover ${formatFigure(cover)}`;
}

/** What stands for a split's children, with the one that answers yes first. */
export function inDrawnOrder<Item>(split: Condition, children: Item[]): Item[] {
  return yesChild(split) === 0 ? children : children.toReversed();
}

export function outcomeOf(node: TreeNode, { classes }: TreeSummary): NodePrediction {
  const { prediction } = node;
  return { prediction, purity: classes && classShares(node)[classes.indexOf(prediction as string)] };
}

/** "Yes", but "Survived = 1". */
export function wordClass(name: string, { target }: TreeSummary): string {
  return CODE.test(name) ? `${target} = ${name}` : name;
}

/** What a leaf predicts, as its title. */
export function wordVerdict(node: TreeNode, tree: TreeSummary): string {
  return typeof node.prediction === "string" ? wordClass(node.prediction, tree) : wordPrediction(node, tree);
}

/** To about two digits. */
function roughShare(share: number): string {
  return formatShare(share, share < 0.095 ? 1 : 0);
}

/** Whether a class is the 1 of a 0/1 target, whose own name says it better. */
function isNamedByTarget(name: string, { target, classes }: TreeSummary): boolean {
  return classes!.length === 2 && YES.test(name) && target.length <= SHORT_NAME;
}

/** "26% Yes". Where the class is a code, "38% Survived" or "12% are 3". */
function wordShare(name: string, share: number, tree: TreeSummary): string {
  const percent = roughShare(share);
  if (isNamedByTarget(name, tree)) return `${percent} ${tree.target}`;
  return CODE.test(name) ? `${percent} are ${name}` : `${percent} ${name}`;
}

/** A node's one figure: the event's share, or else the predicted class's, or its mean. */
export function wordFigure(node: TreeNode, tree: TreeSummary): string {
  if (!tree.classes) return wordRate(node, tree);
  const name = tree.event ?? (node.prediction as string);
  return wordShare(name, classShares(node)[tree.classes.indexOf(name)], tree);
}

/** How two nodes differ: "6.8% from 43% “Yes”" or "mean 12 from mean 30". Without an event, it takes the class that differs most. */
export function wordContrast(pair: TreeNode[], tree: TreeSummary): string {
  const { classes, event } = tree;
  if (!classes) return pair.map((node) => wordRate(node, tree)).join(" from ");
  const [a, b] = pair.map(classShares);
  const label =
    event === undefined ? greatestIndex(a.map((share, at) => Math.abs(share - b[at])))! : classes.indexOf(event);
  const name = isNamedByTarget(classes[label], tree) ? tree.target : `“${wordClass(classes[label], tree)}”`;
  return `${roughShare(a[label])} from ${roughShare(b[label])} ${name}`;
}

/** The outcome of an attached table's rows at a node: their mean, or the share of the second or the commonest class. */
function wordObserved({ classCounts = [], mean }: Observed, tree: TreeSummary): string[] {
  const { target = "", classes = [] } = tree.imported!.table!;
  if (mean !== undefined) return [`mean ${formatFigure(mean)}`];
  const total = sum(classCounts);
  const label = classes.length === 2 ? 1 : greatestIndex(classCounts)!;
  if (total === 0) return [];
  const share = classCounts[label] / total;
  const figure = wordShare(classes[label], share, { ...tree, target, classes });
  return classes.length === 2 ? [figure, roughShare(share)] : [figure];
}

/** "Predicts Yes", or for a leaf of a boosted tree, "Adds 0.12". */
export function wordLeaf(node: TreeNode, tree: TreeSummary): string {
  return `${tree.imported?.kind === "boosted" ? "Adds" : "Predicts"} ${wordVerdict(node, tree)}`;
}

/** Wordings of the figure beside a node's size, best first. They do not repeat a leaf's title. */
export function wordCaptions(node: TreeNode, tree: TreeSummary): string[] {
  if (node.observed) return wordObserved(node.observed, tree);
  if (node.split && !stores(tree, "splitValues")) return [];
  if (!tree.classes) return node.split ? [wordFigure(node, tree), wordPrediction(node, tree)] : [];
  // Without its class's name, a share is read as the predicted class's.
  const purity = formatShare(outcomeOf(node, tree).purity!, node.split ? 0 : 1);
  return node.split || tree.event !== undefined ? [wordFigure(node, tree), purity] : [purity];
}

/** The unit in which a date target's distances are shown. They are held in milliseconds. */
export function timeUnitOf({ targetFormat, predictionRange }: TreeSummary): { name: string; size: number } | undefined {
  const calendar = predictionRange && targetFormat?.calendar;
  if (!calendar) return undefined;
  if (calendar === "time") return UNITS.minutes;
  const span = predictionRange[1] - predictionRange[0];
  return calendar === "datetime" && span < 3 * UNITS.days.size ? UNITS.hours : UNITS.days;
}

/** An impurity or gain as it is shown. */
export function shownScore(score: number, tree: TreeSummary): number {
  return score / (timeUnitOf(tree)?.size ?? 1) ** 2;
}

/** A node with its impurity and gains as they are shown. */
export function figuresOf(node: TreeNode, tree: TreeSummary): TreeNode {
  const unit = timeUnitOf(tree);
  if (!unit) return node;
  const shown = (score: number | undefined): number | undefined => score && shownScore(score, tree);
  const { newton, forced, lookahead, moments } = node;
  return {
    ...node,
    impurity: shown(node.impurity)!,
    weightedChildImpurity: shown(node.weightedChildImpurity),
    gain: shown(node.gain),
    weightedGain: shown(node.weightedGain),
    newton: newton && { ...newton, gradient: newton.gradient / unit.size, score: shown(newton.score)! },
    moments: moments && { ...moments, variance: shown(moments.variance)! },
    forced: forced && { ...forced, gainGivenUp: shown(forced.gainGivenUp)! },
    lookahead: lookahead && {
      ...lookahead,
      gainGivenUp: shown(lookahead.gainGivenUp)!,
      gainBought: shown(lookahead.gainBought)!,
    },
  };
}

/** The standard deviation, in the target's unit, of a node as `figuresOf` gives it. Undefined if that is not known. */
export function wordSpread({ moments, impurity }: TreeNode, tree: TreeSummary): string | undefined {
  const isVariance = !tree.classes && ["variance", "newton"].includes(tree.criterion);
  if (!moments && !isVariance) return undefined;
  const [spread, unit] = [Math.sqrt(moments?.variance ?? impurity), timeUnitOf(tree)];
  return unit ? `±${formatFigure(spread)} ${unit.name}` : `±${formatEstimate(spread, tree.targetFormat)}`;
}

/** "Mean", "Typical" or "Rate". */
export function predictionLabel(tree: TreeSummary): string {
  return predictionName(tree).replace(/^./, (letter) => letter.toUpperCase());
}
