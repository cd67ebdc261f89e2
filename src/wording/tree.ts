import { maxIndex } from "d3-array";
import type { ColumnInfo } from "../model/column";
import { exceptionsFor, type Condition } from "../model/condition";
import type { Clause } from "../model/rule";
import type { CriterionInfo } from "../model/criteria";
import { countOf, formatCount, formatEstimate, formatFigure, formatShare } from "./format";
import { inBandOrder } from "./band-order";
import { classShares, type TreeNode, type TreeSummary } from "../model/tree";
import { wordHeadline, wordValidated } from "./scores";
import { stores } from "../model/imported";
import { wordMember } from "./ensemble";
import { wordThreshold } from "./threshold";

/** "a, b or c", or with a limit, "a, b or 7 more". */
export function listLevels(levels: string[], limit: number = Infinity): string {
  // A name that holds the list's own separators would run into its neighbours.
  const quoted = (level: string): string => (/,(?!\d)|(^|\s)or(\s|$)/i.test(level) ? `“${level}”` : level);
  const shown = inBandOrder(levels)
    .slice(0, levels.length > limit ? limit - 1 : limit)
    .map(quoted);
  if (levels.length > limit) shown.push(`${formatCount(levels.length - limit + 1)} more`);
  return shown.length > 1 ? `${shown.slice(0, -1).join(", ")} or ${shown.at(-1)}` : (shown[0] ?? "");
}

function isMultiway(condition: Condition): boolean {
  return (condition.groups?.length ?? 2) > 2;
}

/** A question lists up to this many categories in order to be literally right of unseen ones. */
const MOST_ASKED = 5;

/**
 * Which categories pass. Where unseen ones do, it names those that do not: "plan is not basic". Only if that list would
 * be cut short does it name those that do, and add "or unseen".
 */
export function wordCategories(clause: Clause & { levels: string[] }, levelLimit: number = Infinity): string {
  const { column, levels, except, takesMissing, sawMissing } = clause;
  const orMissing = takesMissing && sawMissing;
  if (clause.run && levels.length > 0)
    return `${column} is ${wordRun(levels, clause.run)}${orMissing ? " or missing" : ""}`;
  if (except?.length === 0) return `${column} is ${takesMissing ? "anything" : "not missing"}`;
  if (except && (except.length <= Math.max(levelLimit, levels.length) || levels.length === 0)) {
    const list = listLevels(except, levelLimit);
    if (orMissing) return `${column} is not ${list}, or is missing`;
    return `${column} is not ${sawMissing ? listLevels(["missing", ...except], levelLimit + 1) : list}`;
  }
  if (levels.length === 0) return `${column} is missing`;
  return `${column} is ${listLevels(levels, levelLimit)}${except ? " or unseen" : ""}${orMissing ? " or missing" : ""}`;
}

function wordRun(levels: string[], { hasLower, hasHigher }: NonNullable<Clause["run"]>): string {
  if (!hasHigher) return `at least ${levels[0]}`;
  if (!hasLower) return `at most ${levels.at(-1)}`;
  return levels.length === 1 ? levels[0] : `from ${levels[0]} to ${levels.at(-1)}`;
}

/** The statement that holds for rows sent to a child, such as "age ≤ 30 or missing" or "plan is not basic". */
export function wordBranch(condition: Condition, child: number, column?: ColumnInfo, levelLimit?: number): string {
  const { groups, missing, sawMissing } = condition;
  if (!groups || condition.ordered)
    return wordPresentValues(condition, child, column) + wordMissingToo(condition, child);
  const passing = { levels: groups[child], except: exceptionsFor(condition, child) };
  return wordCategories(
    { column: condition.column, ...passing, takesMissing: missing === child, sawMissing },
    levelLimit,
  );
}

/**
 * The child of a two-way split that answers yes. It is the first, unless that one takes unseen categories: the question
 * then names the other's categories, so that an unseen one follows "no".
 */
export function yesChild(condition: Condition): number {
  if (condition.ordered) return 1;
  const others = isMultiway(condition) ? 0 : exceptionsFor(condition, 0)?.length;
  return Number(!!others && others <= Math.max(MOST_ASKED, condition.groups![0].length));
}

/** The question a node asks, without its question mark. `yesChild` says which child answers yes. */
export function wordQuestion(condition: Condition, column?: ColumnInfo, levelLimit?: number): string {
  if (isMultiway(condition)) return condition.column;
  const child = yesChild(condition);
  return (
    wordPresentValues(condition, child, column, levelLimit) +
    (exceptionsFor(condition, child) && !condition.ordered ? " or unseen" : "")
  );
}

/** A whole split in a few words, such as "age ≤ 30 or missing" or "plan, 3 ways". */
export function wordCut(condition: Condition, column?: ColumnInfo, levelLimit?: number): string {
  if (isMultiway(condition)) return `${condition.column}, ${formatCount(condition.groups!.length)} ways`;
  return wordQuestion(condition, column, levelLimit) + wordMissingToo(condition, yesChild(condition));
}

/** The answer that leads to a child, such as "yes", "no or missing" or, in a multiway split, "basic or other". */
export function wordAnswer(condition: Condition, child: number): string {
  const answer = isMultiway(condition)
    ? (listLevels(condition.groups![child]) || "missing") + (exceptionsFor(condition, child) ? " or other" : "")
    : ["no", "yes"][Number(child === yesChild(condition))];
  return answer + wordMissingToo(condition, child);
}

function wordMissingToo({ threshold, groups, missing, sawMissing }: Condition, child: number): string {
  const takesValues = threshold !== undefined || Boolean(groups?.[child].length);
  return sawMissing && missing === child && takesValues ? " or missing" : "";
}

function wordPresentValues(condition: Condition, child: number, info?: ColumnInfo, levelLimit?: number): string {
  const { column, threshold, groups } = condition;
  if (threshold !== undefined) {
    const { below, above, text } = wordThreshold(threshold, info?.format);
    return `${column} ${child === 0 ? below : above} ${text}`;
  }
  if (groups && condition.ordered)
    return `${column} is ${wordRun(groups[child], { hasLower: child === 1, hasHigher: child === 0 })}`;
  if (groups?.[child].length) return `${column} is ${listLevels(groups[child], levelLimit)}`;
  return `${column} is ${child === condition.missing ? "" : "not "}missing`;
}

export function columnNamed(tree: TreeSummary, name: string): ColumnInfo | undefined {
  return tree.columns.find((column) => column.name === name);
}

export function criterionOf(tree: TreeSummary): CriterionInfo {
  return tree.criteria.find(({ name }) => name === tree.criterion)!;
}

export function wordPrediction(node: TreeNode, tree: TreeSummary): string {
  return typeof node.prediction === "string" ? node.prediction : wordMean(node.prediction, tree);
}

/** A mean to some digits, and more where the tree's means share their leading ones, so that they read as different. */
export function wordMean(mean: number, { predictionRange, targetFormat }: TreeSummary, digits: number = 4): string {
  const [low, high] = predictionRange ?? [mean, mean];
  const shared = high > low ? Math.floor(Math.log10(Math.max(-low, high) / (high - low))) : 0;
  return formatEstimate(mean, targetFormat, Math.min(16, digits + Math.max(0, shared)));
}

/** The question as a node shows it, such as "age ≤ 30?". */
export function wordSplit(condition: Condition, tree: TreeSummary, levelLimit?: number): string {
  return `${wordQuestion(condition, columnNamed(tree, condition.column), levelLimit)}?`;
}

/** A node's question, or a leaf's prediction. */
export function wordHeading(node: TreeNode, tree: TreeSummary, levelLimit?: number): string {
  return node.split ? wordSplit(node.split, tree, levelLimit) : `Predicts ${wordPrediction(node, tree)}`;
}

/** The largest class's share of a node; undefined for regression. */
export function purityOf(node: TreeNode): number | undefined {
  return node.classCounts && classShares(node).reduce((most, share) => Math.max(most, share), 0);
}

function shareOf(name: string, node: TreeNode, { classes }: TreeSummary): number {
  return classShares(node)[classes!.indexOf(name)];
}

/** The event's share of a node's real rows, if the tree has an event. */
export function eventRateOf(node: TreeNode, tree: TreeSummary): number | undefined {
  return tree.event === undefined ? undefined : shareOf(tree.event, node, tree);
}

/** What a regression tree's predictions are. */
export function predictionName({ criterion, exposure, imported }: TreeSummary): "mean" | "typical" | "rate" | "value" {
  if (imported && (imported.kind === "boosted" || criterion === "absolute-error")) return "value";
  if (criterion === "log" || criterion === "rank") return "typical";
  return exposure === undefined ? "mean" : "rate";
}

/** A node's one figure: "Yes 26%" for the event, or else the predicted class's share, "mean 12.5" or "typical $3,100". */
export function wordRate(node: TreeNode, tree: TreeSummary, decimals?: number): string {
  if (!tree.classes) return `${predictionName(tree)} ${wordPrediction(node, tree)}`;
  const name = tree.event ?? (node.prediction as string);
  const share = formatShare(shareOf(name, node, tree), decimals);
  return `${name}${/\d$/.test(name) ? ":" : ""} ${share}`;
}

/** The prediction with that figure: "Yes (73.5%)", "No (Yes 26%)" or "mean 12.5". */
export function wordOutcome(node: TreeNode, tree: TreeSummary): string {
  if (!tree.classes) return wordRate(node, tree);
  const isOwn = tree.event === undefined || tree.event === node.prediction;
  return `${node.prediction} (${isOwn ? formatShare(shareOf(node.prediction as string, node, tree)) : wordRate(node, tree)})`;
}

export function wordLeaves(count: number): string {
  return countOf(count, "leaf", "leaves");
}

export function wordSample({ sample }: TreeSummary): string | undefined {
  return sample && `Random sample of ${formatCount(sample.rows)} of ${countOf(sample.of, "row")}`;
}

export function wordTrainingScore({ task, trainingScore }: TreeSummary): string {
  if (task === "classification") return `training accuracy ${formatShare(trainingScore)}`;
  return `training R² ${trainingScore > 0.999 && trainingScore < 1 ? ">0.999" : Number(trainingScore.toFixed(3))}`;
}

/** The facts that go with a tree wherever it is shown. */
export function wordFacts(tree: TreeSummary, root: TreeNode): string[] {
  if (tree.imported) {
    const { table } = tree.imported;
    const size = table
      ? `${countOf(root.observed!.rows, "row")} of ${table.name}`
      : stores(tree, "rows")
        ? countOf(root.rows, "row")
        : "no row counts";
    return [size, wordLeaves(tree.leaves), `depth ${formatCount(tree.depth)}`, wordMember(tree.imported)];
  }
  const rows = wordSample(tree) ?? countOf(root.rows, "row");
  return [rows, wordLeaves(tree.leaves), `depth ${formatCount(tree.depth)}`, wordScore(tree)];
}

/** The validated score beside its baseline if there is one, and otherwise the training score, labelled as such. */
function wordScore(tree: TreeSummary): string {
  const { validation, validationBeforeSteering: before } = tree;
  if (before) return `${wordTrainingScore(tree)}, steered (${wordValidated(before, tree)} before steering)`;
  if (!validation) return `${wordTrainingScore(tree)}, ${tree.provisional ? "provisional" : "not validated"}`;
  return wordHeadline(validation, tree);
}

/** What the baseline always guesses: the commonest class, the cheapest one if there are costs, or a number. */
export function wordGuess(tree: TreeSummary, root: TreeNode): string {
  const { classes, costs } = tree;
  if (classes) return classes[maxIndex(classShares(root), (share, label) => share * (costs?.[label] ?? 1))];
  if (tree.validation?.median !== undefined) return "the median";
  return { mean: "the mean", typical: "the typical value", rate: "the overall rate", value: "one value" }[
    predictionName(tree)
  ];
}

/** Where missing values go, when the edges do not already say so. */
export function wordMissing(condition: Condition): string | undefined {
  if (condition.sawMissing) return undefined;
  return `Missing values would follow “${wordAnswer(condition, condition.missing)}”.`;
}

export function wordTie({ tiedWith = [], split }: TreeNode): string | undefined {
  if (tiedWith.length === 0) return undefined;
  const rivals = tiedWith.map((column) => (column === split?.column ? `${column} elsewhere` : column));
  return `Tied: splitting ${listLevels(rivals, 5)} is exactly as good.`;
}

/** One sentence on why a leaf was not split. */
export function wordStop(node: TreeNode, { task, criterion, limits }: TreeSummary): string | undefined {
  switch (node.stop) {
    case undefined:
      return undefined;
    case "pure":
      return `Every row here has the same ${task === "regression" ? "value" : "class"}.`;
    case "identical-rows":
      return "These rows are alike in every column used, so no split can separate them.";
    case "no-gain":
      return `No split of these rows gains anything under ${criterion}.`;
    case "max-depth":
      return `It is at the maximum depth, ${limits.maxDepth}.`;
    case "max-leaves":
      return `The tree reached its limit of ${wordLeaves(limits.maxLeaves ?? 0)}.`;
    case "min-samples-split":
      return `It has fewer than the ${countOf(limits.minSamplesSplit, "row")} needed to split.`;
    case "min-samples-leaf":
      return `Every split would leave a child with fewer than ${countOf(limits.minSamplesLeaf, "row")}.`;
    case "min-impurity-decrease":
      return `Its best split has a weighted gain below ${formatFigure(limits.minImpurityDecrease)}.`;
    case "forced":
      return "You made it a leaf.";
    case "pruned":
      return "Pruned: splitting it further gains too little to be worth the extra leaves.";
  }
}
