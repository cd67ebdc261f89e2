import { sum } from "d3-array";
import type { Task } from "../../model/criteria";
import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { TargetShape } from "../../model/validation";
import { InputError } from "../../protocol/errors";
import type { Column, NumericColumn, Table } from "../../table/table";
import { chooseCriterion, findCriterion } from "../../tree/criteria";
import type { Criterion } from "../../tree/criteria/criterion";
import { cellsAt, classCountOf, type ClassValues, type TrainingSet } from "../../tree/training-set";
import { formatValue } from "../../wording/format";
import { findColumn } from "../column-names";
import { medianOf } from "../score/number-metrics";
import { FEWEST_VALIDATED_ROWS } from "../validation/folds";
import { withDampedLoss } from "../validation/losses";
import { classTotals, costsOf, eventOf } from "./class-options";
import { isTakenForCounts, looksLikeCounts, outcomeOf } from "./target";
import { classShape, numberShape, type ShapeFinding } from "./target-shape";
import { perExposure, trainingRows, weightsFrom } from "./training-rows";

/** What a fit makes of its target, apart from the values in its training set. */
export interface TargetPlan {
  target: Column;
  /** The weights that scores count by: the weight column times the exposure, without any balancing. */
  realWeights?: Float64Array;
  exposure?: Column;
  /** The index of the class whose rate is shown. */
  event?: number;
  /** The lowest value of a numeric target, which rules some criteria out. */
  lowest?: number;
  /** Looked for only in a fit that validates. */
  shape?: TargetShape;
  /** Whether the size is chosen by AUC, instead of by the loss. */
  sizesByAuc: boolean;
  /** For a long tail: the criterion with a loss that a few rows cannot swamp, which validation then uses. */
  damped?: Criterion;
  /** With it, the target's median, which is then the guess to beat. */
  median?: number;
}

interface PlannedTarget extends TargetPlan, Pick<TrainingSet, "rows" | "outcome" | "weights"> {
  weightColumn?: Column;
  criterion: Criterion;
  notes: Note[];
}

/** Reads the target with its weights, and chooses the criterion unless the recipe names one. */
export function planTarget(table: Table, recipe: Recipe): PlannedTarget {
  const notes: Note[] = [];
  const target = findColumn(table, recipe.target);
  const [weightColumn, exposure] = [recipe.weight, recipe.exposure].map((name) =>
    name === undefined ? undefined : findColumn(table, name),
  );
  const read = outcomeOf(target, recipe.task ?? taskImpliedBy(recipe, target));
  refuseOtherTask(recipe, read.task);
  const columnWeights = weightColumn && weightsFrom(table, weightColumn, target);
  const { outcome, weights } =
    exposure && read.task === "regression"
      ? perExposure(read.values, weightsFrom(table, exposure, target, "exposure"), columnWeights)
      : { outcome: read, weights: columnWeights };
  const rows = trainingRows(table, target, weights, notes, exposure ? "exposure" : "weight");
  const validates = recipe.prune !== "none" && rows.length >= FEWEST_VALIDATED_ROWS;
  const common = { target, weightColumn, exposure, rows, realWeights: weights, notes };

  const choose = (finding: ShapeFinding | undefined, fallback?: string): Criterion => {
    if (finding && recipe.criterion === undefined) notes.push(finding.note);
    return chooseCriterion(recipe.criterion ?? finding?.criterion ?? fallback, classCountOf(outcome));
  };
  if (outcome.task === "classification") {
    const totals = classTotals(outcome, rows, weights);
    const finding = validates ? classShape(outcome.classes, totals) : undefined;
    const costed = { ...outcome, costs: costsOf(recipe, outcome.classes) };
    const event = eventOf(recipe, outcome.classes, totals);
    if (recipe.sizeBy === "auc" && event === undefined)
      throw new InputError("With more than two classes, sizing by AUC needs an event. Name one.");
    return {
      ...common,
      ...(recipe.classWeight ? balanceClasses(costed, totals, weights) : { outcome: costed, weights }),
      event,
      criterion: choose(finding),
      shape: finding?.shape,
      sizesByAuc: recipe.sizeBy === undefined ? finding?.shape === "rare-event" : recipe.sizeBy === "auc",
    };
  }

  const column = target as NumericColumn;
  if (!(recipe.task ?? recipe.criterion ?? exposure) && isTakenForCounts(column)) {
    const message = `${target.name} is mostly 0, with a few small whole numbers, so it is predicted as a count and not as classes.`;
    notes.push({ kind: "counts", column: target.name, message });
  }
  const lowestRow = lowestOf(outcome.values, rows);
  const lowest = outcome.values[lowestRow];
  const isRate = exposure !== undefined && lowest >= 0;
  const known = isRate ? "rate" : looksLikeCounts(column) ? "count" : undefined;
  const finding =
    validates && column.type !== "date" ? numberShape(target.name, outcome.values, rows, known) : undefined;
  const named = choose(finding, isRate ? "poisson" : undefined);
  const ofRows = (): [Float64Array, Float64Array?] => [
    cellsAt(outcome.values, rows),
    weights && cellsAt(weights, rows),
  ];
  const criterion = named.scale?.on(named.scale.tabulate(...ofRows())) ?? named;
  const { domain } = criterion.regression!;
  if (domain && (column.type === "date" || !domain.allows(lowest))) {
    const value = formatValue(column.values[lowestRow], column.format);
    throw new InputError(
      `The ${criterion.name} criterion needs ${domain.name}, but ${target.name} is ${value} on ${table.unit ?? "line"} ${table.lineOf(lowestRow)}. Choose another criterion.`,
    );
  }
  const dampsLosses = finding?.shape === "long-tail" && recipe.sizeBy === undefined;
  const usable = column.type === "date" ? -Infinity : lowest;
  return {
    ...common,
    outcome,
    weights,
    criterion,
    lowest: usable,
    shape: finding?.shape,
    sizesByAuc: false,
    damped: dampsLosses ? withDampedLoss(criterion, cellsAt(outcome.values, rows)) : undefined,
    median: dampsLosses ? medianOf(...ofRows()) : undefined,
  };
}

/** Options that suit one task only settle a target that could be either. */
function taskImpliedBy({ criterion, exposure, event, cost, classWeight }: Recipe, target: Column): Task | undefined {
  if (target.type === "category") return undefined;
  const named = criterion === undefined ? undefined : findCriterion(criterion);
  if (exposure !== undefined || named?.regression?.domain) return "regression";
  const needsClasses = (event ?? cost?.[0] ?? classWeight) !== undefined || named?.suits(0) === false;
  return needsClasses && looksLikeCounts(target) ? "classification" : undefined;
}

function refuseOtherTask({ classWeight, event, cost, exposure, sizeBy }: Recipe, task: Task): void {
  if (task === "classification") {
    if (exposure !== undefined)
      throw new InputError("An exposure needs a numeric target. Remove it, or choose regression.");
    return;
  }
  if (classWeight)
    throw new InputError("Balanced class weights need classes. Turn them off, or choose classification.");
  const option = event !== undefined ? "An event" : cost?.length ? "A cost" : sizeBy === "auc" && "Sizing by AUC";
  if (option) throw new InputError(`${option} needs classes. Remove it, or choose classification.`);
}

function lowestOf(values: Float64Array, rows: Int32Array): number {
  let lowest = rows[0];
  for (let i = 1; i < rows.length; i++) if (values[rows[i]] < values[lowest]) lowest = rows[i];
  return lowest;
}

/** Scales weights so that every class weighs the same and the total is unchanged. */
function balanceClasses(
  outcome: ClassValues,
  totals: number[],
  weights?: Float64Array,
): Pick<TrainingSet, "outcome" | "weights"> {
  const share = sum(totals) / totals.filter((total) => total > 0).length;
  const factors = totals.map((total) => share / total);
  const { labels } = outcome;
  const balanced = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++) balanced[row] = (weights?.[row] ?? 1) * factors[labels[row]];
  return { outcome: { ...outcome, balance: { factors, isOnlyWeight: !weights } }, weights: balanced };
}
