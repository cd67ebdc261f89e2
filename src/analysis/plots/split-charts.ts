import { max, pairs, range, sum } from "d3-array";
import { randomLcg } from "d3-random";
import { childFor, indexGroups, type Condition } from "../../model/condition";
import type { TreeNode } from "../../model/tree";
import type { SplitChart } from "../../protocol/picture";
import type { Steps } from "../../runtime/steps";
import type { CategoryColumn, Column, NumericColumn } from "../../table/table";
import { Partitioner } from "../../tree/partition/partitioner";
import type { TrainingSet } from "../../tree/training-set";
import { yesChild } from "../../wording/tree";
import type { Fit } from "../fit/fit";
import { categoryAxis, numericAxis, rounded, scattered, thinned, type Axis } from "./axis";

const MOST_ROWS = 5000;
const MOST_POINTS = 160;
const MOST_BARS = 24;
const MOST_LEVELS = 16;

/** An axis in slots, with the position at which each branch but the first starts. */
interface CutAxis {
  axis: Axis;
  slots: number;
  slotOf(row: number): number;
  cuts: number[];
  /** The branch of each stretch between cuts. */
  branches: number[];
}

/** The charts of some splits. The rows go down the tree once, and only towards those splits. */
export function* splitCharts(
  { plan: { table, set }, tree: { nodes } }: Fit,
  ids: number[],
): Steps<Record<number, SplitChart>> {
  const onTheWay = new Set<number>();
  for (const id of ids)
    for (let step = id; step >= 0 && !onTheWay.has(step); step = nodes[step].parent) onTheWay.add(step);
  const wanted = new Set(ids);
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const partitioner = new Partitioner(set.rows.slice());
  const charts: Record<number, SplitChart> = {};
  const queue = [{ id: 0, start: 0, end: set.rows.length }];
  for (const { id, start, end } of queue) {
    const { split, children } = nodes[id];
    if (!split) continue;
    const column = columns.get(split.column)!;
    if (wanted.has(id)) {
      const rows = thinned(partitioner.rows.subarray(start, end), MOST_ROWS);
      const chart = chartOf(
        set,
        rows,
        column,
        split,
        children.map((child) => nodes[child]),
      );
      if (chart) charts[id] = chart;
    }
    if (children.some((child) => onTheWay.has(child))) {
      const bounds = partitioner.split(split, column, start, end);
      children.forEach(
        (child, at) => onTheWay.has(child) && queue.push({ id: child, start: bounds[at], end: bounds[at + 1] }),
      );
    }
    yield;
  }
  return charts;
}

function chartOf(
  { outcome, weights }: TrainingSet,
  rows: Int32Array,
  column: Column,
  split: Condition,
  children: TreeNode[],
): SplitChart | undefined {
  const cutAxis = column.type === "category" ? groupedAxis(column, rows, split) : thresholdAxis(column, rows, split);
  if (!cutAxis) return undefined;
  const { axis, slots, slotOf, cuts, branches } = cutAxis;
  const placed = rows.filter((row) => !Number.isNaN(axis.ofRow(row)));
  if (outcome.task === "classification") {
    const amounts = range(slots).map(() => outcome.classes.map(() => 0));
    for (const row of placed) amounts[slotOf(row)][outcome.labels[row]] += weights?.[row] ?? 1;
    const tallest = max(amounts, (parts) => sum(parts))!;
    const bars = amounts.map((parts) => parts.map((part) => rounded(part / tallest)));
    // The cut is drawn between the slots that it parts.
    const between = (cut: number): number => Math.max(1, Math.min(slots - 1, Math.round(cut * slots))) / slots;
    return { axis: axis.shown, bars, cuts: cuts.map(between) };
  }
  const target = numericAxis({ type: "number", name: "", values: outcome.values, missing: 0 }, placed)!;
  const random = randomLcg(0);
  return {
    axis: axis.shown,
    cuts,
    points: Array.from(thinned(placed, MOST_POINTS), (row) => [
      scattered(axis, row, random),
      rounded(target.ofRow(row)),
    ]),
    means: pairs([0, ...cuts, 1]).map(([from, to], at) => {
      return [from, to, rounded(target.ofValue(children[branches[at]].prediction as number))];
    }),
  };
}

function thresholdAxis(column: NumericColumn, rows: Int32Array, { threshold }: Condition): CutAxis | undefined {
  const axis = numericAxis(column, rows, threshold);
  if (!axis) return undefined;
  const [low, high] = axis.shown.extent!;
  // Whole numbers get slots of one or more each, since slots that fall between them would make a comb.
  const isWhole = rows.every((row) => !(column.values[row] % 1));
  const wholes = high - low + 1;
  const slots = Math.max(2, isWhole ? Math.ceil(wholes / Math.ceil(wholes / MOST_BARS)) : MOST_BARS);
  const plainSlot = (row: number): number => Math.min(slots - 1, Math.floor(axis.ofRow(row) * slots));
  if (threshold === undefined) return { axis, slots, slotOf: plainSlot, cuts: [], branches: [1] };
  const cut = axis.ofValue(threshold);
  const firstAbove = Math.max(1, Math.min(slots - 1, Math.round(cut * slots)));
  // No slot holds rows of both branches.
  const slotOf = (row: number): number =>
    column.values[row] <= threshold ? Math.min(firstAbove - 1, plainSlot(row)) : Math.max(firstAbove, plainSlot(row));
  return { axis, slots, slotOf, cuts: [cut], branches: [0, 1] };
}

function groupedAxis(column: CategoryColumn, rows: Int32Array, split: Condition): CutAxis | undefined {
  const index = indexGroups(split);
  const branchOf = (level: string): number => childFor(split, level, index);
  const sign = yesChild(split) === 0 ? 1 : -1;
  const axis = categoryAxis(column, rows, MOST_LEVELS, (a, b) => sign * (branchOf(a) - branchOf(b)));
  if (!axis) return undefined;
  const ofSlots = axis.shown.levels!.map(branchOf);
  const slots = ofSlots.length;
  return {
    axis,
    slots,
    slotOf: (row) => Math.floor(axis.ofRow(row) * slots),
    cuts: range(1, slots).flatMap((slot) => (ofSlots[slot] === ofSlots[slot - 1] ? [] : slot / slots)),
    branches: [...new Set(ofSlots)],
  };
}
