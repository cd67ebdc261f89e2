import { cumsum, max, range, sort, sum } from "d3-array";
import type { Steps } from "../../runtime/steps";
import type { Column } from "../../table/table";
import { chooseCriterion } from "../../tree/criteria";
import { randomSource } from "../../tree/random";
import { routeRows } from "../../tree/route";
import { cellsAt, cellsOf, classCountOf, copyRows, type TrainingSet } from "../../tree/training-set";
import { firstDistinct } from "../fit/target";
import { drawRows } from "../row-sample";
import { divideRows } from "../validation/folds";
import type { Holdout } from "../validation/holdout";
import { lossesAt } from "../validation/losses";
import { namingOf } from "./group-names";
import { nearlyNamesGroups, type Groups } from "./groups";
import { Targets } from "./likeness";
import { quickTree } from "./quick-tree";
import { saysWhen } from "./time-order";

const MOST_ROWS = 8000;
const LIMITS = { maxLeaves: 48, minSamplesLeaf: 5 };
/** The share of the baseline's held-out loss that a suspect must save to be kept. */
const LEAST_HELP = 0.003;
/** Each costs a quick tree for each fold, so only those whose splits do most harm are tried. */
const MOST_TRIED = 4;
const MANY_VALUES = 25;
/** Splits are summed from those of the whole sample down to those of 2⁻⁸ of it. */
const SCALES = 9;

/** The candidates by which a tree would recognise a group or a stretch of time, and learn nothing about the next. */
export function* findStandIns(set: TrainingSet, candidates: Column[], holdout: Holdout): Steps<Column[]> {
  const { groups, timeline, column: key } = holdout;
  const certain = candidates.filter(
    (column) =>
      groups &&
      (column === key ? column.type === "category" || namingOf(column) : nearlyNamesGroups(column, set.rows, groups)),
  );
  const suspects = candidates.filter(
    (column) =>
      !certain.includes(column) &&
      ((column === key && !holdout.partner) ||
        (groups ? describesGroups(column, set.rows, groups) : marksStretches(column, timeline!))),
  );
  if (suspects.length === 0) return certain;
  let features = set.features.filter((column) => !certain.includes(column));
  let help = yield* heldOutHelp({ ...set, features }, holdout);
  const totalOf = ({ name }: Column): number => sum(help.get(name) ?? []);
  const found = [...certain];
  for (const suspect of sort(suspects, totalOf).slice(0, MOST_TRIED)) {
    if (totalOf(suspect) >= 0 || features.length === 1) continue;
    const others = features.filter((column) => column !== suspect);
    const without = yield* heldOutHelp({ ...set, features: others }, holdout);
    if (bestOf(without) < bestOf(help) - LEAST_HELP) continue;
    found.push(suspect);
    [features, help] = [others, without];
  }
  return found;
}

/** What all columns save together, at the size where that is most. */
function bestOf(help: Map<string, Float64Array>): number {
  return max(cumsum(range(SCALES), (scale) => sum(help.values(), (saved) => saved[scale])))!;
}

/** A date or a day of the month names a stretch of rows. An hour or a weekday, which changes with every row, does not. */
function marksStretches(column: Column, timeline: Int32Array): boolean {
  if (!saysWhen(column)) return false;
  const cells = cellsOf(column);
  const first = timeline.subarray(0, MOST_ROWS);
  return column.type === "date" || sum(first, (row, i) => +(cells[row] === cells[first[i - 1]])) > first.length / 2;
}

/** Whether a column has many values, and nearly always one for each group. */
function describesGroups(column: Column, rows: Int32Array, { groupOf, sizes }: Groups): boolean {
  if ((column.type === "category" ? column.levels : firstDistinct(column, MANY_VALUES)).length < MANY_VALUES)
    return false;
  const cells = cellsOf(column);
  const firstRows = new Int32Array(sizes.length).fill(-1);
  let changesLeft = 0.1 * (rows.length - sizes.length);
  for (const row of rows) {
    const first = firstRows[groupOf[row]];
    if (first < 0) firstRows[groupOf[row]] = row;
    else if (!Object.is(cells[first], cells[row]) && --changesLeft < 0) return false;
  }
  return true;
}

/** By column, the share of held-out loss that its splits save in quick trees of the folds: large nodes first. */
function* heldOutHelp(set: TrainingSet, holdout: Holdout): Steps<Map<string, Float64Array>> {
  const { timeline, groups } = holdout;
  const drawn = timeline
    ? timeline.filter((_, position) => position % Math.ceil(timeline.length / MOST_ROWS) === 0)
    : drawRows(set.rows, MOST_ROWS, randomSource(0, 5));
  const sample = yield* copyRows({ ...set, weights: undefined }, set.features, drawn);
  if (sample.outcome.task === "regression") sample.outcome.values = new Targets(set.outcome, drawn).values;
  const folds = yield* divideRows(sample, 0, {
    timeline: timeline && sample.rows,
    groups: groups && { ...groups, groupOf: cellsAt(groups.groupOf, drawn) },
  });
  const criterion = chooseCriterion(undefined, classCountOf(sample.outcome));
  const help = new Map<string, Float64Array>();
  let baseline = 0;
  for (const { training, heldOut } of folds) {
    const nodes = yield* quickTree({ ...sample, rows: training }, LIMITS);
    const { rows, starts, ends } = yield* routeRows(nodes, sample.features, heldOut);
    const losses = nodes.map((node, index) => {
      const { proper } = lossesAt(node, sample.outcome, criterion, 1);
      return rows.subarray(starts[index], ends[index]).reduce((loss, row) => loss + proper(row), 0);
    });
    baseline += losses[0];
    nodes.forEach(({ split, children, rows: size }, index) => {
      if (!split) return;
      if (!help.has(split.column)) help.set(split.column, new Float64Array(SCALES));
      const scale = Math.min(SCALES - 1, Math.floor(Math.log2(training.length / size)));
      help.get(split.column)![scale] += children.reduce((saved, child) => saved - losses[child], losses[index]);
    });
  }
  return new Map([...help].map(([name, saved]) => [name, saved.map((amount) => amount / baseline)]));
}
