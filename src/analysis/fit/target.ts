import { max } from "d3-array";
import type { Task } from "../../model/criteria";
import { countOf, formatCount, formatValue } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { MISSING_CODE, type Column, type NumericColumn } from "../../table/table";
import type { TargetValues } from "../../tree/training-set";

export const MOST_CLASSES = 1000;
/** Whole numbers with at most this many values, close together, are taken for class codes. */
const MOST_CLASS_CODES = 10;
/** Beyond this a variance is not a finite number. */
const LARGEST_TARGET = 1e150;

/** A column's first `limit` different values, stopping there so that a column of measurements costs nothing. */
export function firstDistinct({ values }: NumericColumn, limit: number): number[] {
  const seen = new Set<number>();
  for (let row = 0, previous = NaN; row < values.length && seen.size < limit; row++) {
    const value = values[row];
    if (value === value && value !== previous) seen.add((previous = value));
  }
  return [...seen];
}

/** The task a column implies as a target, if it can be one. */
export function likelyTask(column: Column): Task | undefined {
  if (column.type === "category")
    return column.levels.length > 1 && column.levels.length <= MOST_CLASSES ? "classification" : undefined;
  const distinct = firstDistinct(column, MOST_CLASS_CODES + 1);
  if (distinct.length < 2) return undefined;
  return looksLikeClassCodes(column, distinct) && !looksLikeCounts(column) ? "classification" : "regression";
}

/** Whether a column would be classes, were it not shaped like counts. */
export function isTakenForCounts(column: NumericColumn): boolean {
  return looksLikeCounts(column) && looksLikeClassCodes(column, firstDistinct(column, MOST_CLASS_CODES + 1));
}

/** Whole numbers that are mostly 0, and 1 more often than anything higher, as claims or visits are. */
export function looksLikeCounts({ type, values, missing }: NumericColumn): boolean {
  if (type === "date" || !values.includes(0)) return false;
  const tallies = new Map<number, number>();
  let others = 0;
  const half = (values.length - missing) / 2;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value === 0 || value !== value) continue;
    if (value < 0 || !Number.isInteger(value) || ++others >= half) return false;
    tallies.set(value, (tallies.get(value) ?? 0) + 1);
  }
  return tallies.size > 1 && tallies.get(1) === max(tallies.values());
}

export function allowedTasks(column: Column): Task[] {
  if (column.type === "category") return ["classification"];
  return firstDistinct(column, MOST_CLASSES + 1).length > MOST_CLASSES
    ? ["regression"]
    : ["classification", "regression"];
}

function looksLikeClassCodes({ type, format, values, missing }: NumericColumn, distinct: number[]): boolean {
  if (type === "date" || format?.prefix || format?.suffix || !distinct.every(Number.isInteger)) return false;
  const span = Math.max(...distinct) - Math.min(...distinct);
  const repeats = (values.length - missing) / distinct.length;
  return distinct.length === 2 || (distinct.length <= MOST_CLASS_CODES && span < 1.5 * distinct.length && repeats >= 2);
}

export function hasValue(column: Column, row: number): boolean {
  return column.type === "category" ? column.codes[row] !== MISSING_CODE : !Number.isNaN(column.values[row]);
}

/** Reads a target column for a task, or says why it cannot be one. */
export function outcomeOf(column: Column, task: Task | undefined): TargetValues {
  const { name } = column;
  const examples =
    column.type === "category"
      ? column.levels
      : firstDistinct(column, 2).map((value) => formatValue(value, column.format));
  if (examples.length < 2) {
    const problem = examples.length === 0 ? "has no values" : `has only one value (${examples[0]})`;
    throw new InputError(`${name} ${problem}, so there is nothing to predict. Choose another target.`);
  }
  if (column.type === "category") {
    if (task === "regression")
      throw new InputError(`${name} holds categories, and regression needs numbers. Choose classification.`);
    if (column.levels.length > MOST_CLASSES) {
      const limit = `the limit is ${countOf(MOST_CLASSES, "class", "classes")}`;
      throw new InputError(
        `${name} has ${formatCount(column.levels.length)} different values, and ${limit}. Choose another target.`,
      );
    }
    return { task: "classification", classes: column.levels, labels: column.codes };
  }
  if ((task ?? likelyTask(column)) === "classification") return numbersAsClasses(column);
  if (column.values.some((value) => Math.abs(value) > LARGEST_TARGET)) {
    throw new InputError(
      `${name} has values beyond ${formatValue(LARGEST_TARGET)}, too large to square. Put it in a larger unit.`,
    );
  }
  return { task: "regression", values: column.values };
}

function numbersAsClasses(column: NumericColumn): TargetValues {
  const { name, values, format } = column;
  const distinct = firstDistinct(column, MOST_CLASSES + 1).sort((a, b) => a - b);
  if (distinct.length > MOST_CLASSES) {
    throw new InputError(
      `${name} has more than ${countOf(MOST_CLASSES, "different value")}, the limit for classes. Choose regression.`,
    );
  }
  const labelOf = new Map(distinct.map((value, label) => [value, label]));
  const labels = new Int32Array(values.length);
  for (let row = 0; row < labels.length; row++) labels[row] = labelOf.get(values[row]) ?? MISSING_CODE;
  return { task: "classification", classes: distinct.map((value) => formatValue(value, format)), labels };
}
