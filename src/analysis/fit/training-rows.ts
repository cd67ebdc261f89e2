import { countOf } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import type { Note } from "../../model/note";
import type { Column, Table } from "../../table/table";
import { hasValue } from "./target";

/** Weights get squared, and their squares must stay finite and above zero. */
const WEIGHT_RANGE = 1e100;

/** The rows that have a target and, in a weighted fit, a weight above zero. The others are counted in notes. */
export function trainingRows(
  table: Table,
  target: Column,
  weights: Float64Array | undefined,
  notes: Note[],
): Int32Array {
  const rows = new Int32Array(table.rows);
  let count = 0;
  for (let row = 0; row < table.rows; row++) {
    if ((target.missing === 0 || hasValue(target, row)) && (!weights || weights[row] > 0)) rows[count++] = row;
  }
  const weightless = table.rows - target.missing - count;
  if (count === 0)
    throw new InputError(
      `No row has both a value of ${target.name} and a weight above zero. Choose another weight column.`,
    );
  if (target.missing > 0) {
    notes.push({
      kind: "missing-target",
      column: target.name,
      message: `Left out ${countOf(target.missing, "row")} with no ${target.name}.`,
    });
  }
  if (weightless > 0)
    notes.push({
      kind: "weightless",
      message: `Left out ${countOf(weightless, "row")} with a weight of zero or none.`,
    });
  return rows.subarray(0, count);
}

export function weightsFrom(table: Table, column: Column, target: Column): Float64Array {
  if (column === target)
    throw new InputError(`${column.name} is the target, so it cannot be the weight too. Choose another weight column.`);
  if (column.type !== "number")
    throw new InputError(`${column.name} does not hold numbers, so it cannot be the weight. Choose a number column.`);
  const bad = column.values.findIndex(
    (weight) => weight < 0 || weight > WEIGHT_RANGE || (weight > 0 && weight < 1 / WEIGHT_RANGE),
  );
  if (bad < 0) return column.values;
  const rule = column.values[bad] < 0 ? "Weights cannot be negative" : "Weights must be 0 or from 1e-100 to 1e100";
  throw new InputError(
    `${column.name} is ${column.values[bad]} on line ${table.lineOf(bad)}. ${rule}: correct it or choose another column.`,
  );
}

/** Scales weights so that every class weighs the same and the total is unchanged. */
export function balanceClasses(
  labels: Int32Array,
  classCount: number,
  rows: Int32Array,
  weights?: Float64Array,
): Float64Array {
  const classWeights = new Float64Array(classCount);
  for (let i = 0; i < rows.length; i++) classWeights[labels[rows[i]]] += weights?.[rows[i]] ?? 1;
  const share = classWeights.reduce((sum, weight) => sum + weight) / classWeights.filter((weight) => weight > 0).length;
  const balanced = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++)
    balanced[row] = (weights?.[row] ?? 1) * (share / classWeights[labels[row]]);
  return balanced;
}
