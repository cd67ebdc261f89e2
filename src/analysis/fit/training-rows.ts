import { countOf } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import type { Note } from "../../model/note";
import type { Column, Table } from "../../table/table";
import type { TargetValues } from "../../tree/training-set";
import { hasValue } from "./target";

/** Weights get squared, and their squares must stay finite and above zero. */
const WEIGHT_RANGE = 1e100;

type WeightUse = "weight" | "exposure";

/** The rows that have a target and, in a weighted fit, a weight above zero. The others are counted in notes. */
export function trainingRows(
  table: Table,
  target: Column,
  weights: Float64Array | undefined,
  notes: Note[],
  use: WeightUse = "weight",
): Int32Array {
  const amount = use === "weight" ? "a weight" : "an exposure";
  const rows = new Int32Array(table.rows);
  let count = 0;
  for (let row = 0; row < table.rows; row++) {
    if ((target.missing === 0 || hasValue(target, row)) && (!weights || weights[row] > 0)) rows[count++] = row;
  }
  const weightless = table.rows - target.missing - count;
  if (count === 0)
    throw new InputError(
      `No row has both a value of ${target.name} and ${amount} above zero. Choose another ${use} column.`,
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
      message: `Left out ${countOf(weightless, "row")} with ${amount} of zero or none.`,
    });
  return rows.subarray(0, count);
}

export function weightsFrom(table: Table, column: Column, target: Column, use: WeightUse = "weight"): Float64Array {
  if (column === target)
    throw new InputError(`${column.name} is the target, so it cannot be the ${use} too. Choose another ${use} column.`);
  if (column.type !== "number")
    throw new InputError(`${column.name} does not hold numbers, so it cannot be the ${use}. Choose a number column.`);
  const bad = column.values.findIndex(
    (weight) => weight < 0 || weight > WEIGHT_RANGE || (weight > 0 && weight < 1 / WEIGHT_RANGE),
  );
  if (bad < 0) return column.values;
  const subject = use === "weight" ? "Weights" : "Exposures";
  const rule = column.values[bad] < 0 ? "cannot be negative" : "must be 0 or from 1e-100 to 1e100";
  throw new InputError(
    `${column.name} is ${column.values[bad]} on ${table.unit ?? "line"} ${table.lineOf(bad)}. ${subject} ${rule}: correct it or choose another column.`,
  );
}

/** Each row's rate, weighted by its exposure, so that any node's mean is Σtarget ÷ Σexposure. */
export function perExposure(
  targets: Float64Array,
  exposures: Float64Array,
  weights?: Float64Array,
): { outcome: TargetValues; weights: Float64Array } {
  return {
    outcome: {
      task: "regression",
      values: targets.map((target, row) => (exposures[row] > 0 ? target / exposures[row] : NaN)),
    },
    weights: weights ? exposures.map((exposure, row) => exposure * weights[row]) : exposures,
  };
}
