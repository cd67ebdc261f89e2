import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import { parseValidate, type Scheme } from "../../model/validation";
import { InputError } from "../../protocol/errors";
import type { Steps } from "../../runtime/steps";
import type { Column, Table } from "../../table/table";
import { cellsOf, type TrainingSet } from "../../tree/training-set";
import { countOf } from "../../wording/format";
import { findColumn } from "../column-names";
import { hasValue } from "../fit/target";
import { findGroups, groupsOf, hasGroupSizes, likenessWithin } from "../traps/groups";
import { identifierReason } from "../traps/identifiers";
import { findRepeats } from "../traps/repeats";
import {
  findSeriesBreak,
  findShuffledTime,
  findTimeColumn,
  isSeries,
  serialLikeness,
  sortedByTime,
} from "../traps/time-order";
import type { RowTies } from "./folds";

const FEWEST_GROUPS = 2;
/** However slowly a series drifts, a split can still be judged by the faster changes around it. */
const MOST_COPIES_IN_SERIES = 10;

/** Which rows are held out together. */
export interface Holdout extends RowTies {
  scheme: Scheme;
  /** What tells the groups apart, or gives the time. */
  column?: Column;
  /** See `GroupKey`. */
  partner?: Column;
  /** By table row: how many rows like it are worth one independent row. Absent if every row is independent. */
  copies?: Int32Array | Float64Array;
}

/** The recipe's choice of columns plays no part, so that compared trees share their folds. */
export function* chooseHoldout(table: Table, recipe: Recipe, set: TrainingSet): Steps<Holdout> {
  const target = findColumn(table, recipe.target);
  const columns = table.columns.filter((column) => column !== target);
  const describing = columns.filter((column) => !identifierReason(column, table));
  const repeats = yield* findRepeats(set, describing);
  const distinct = { ...set, rows: repeats?.originals ?? set.rows, weights: undefined };
  const asked = askedScheme(table, recipe, target);
  const { scheme, column, partner } = asked ?? (yield* detectScheme({ ...distinct, features: describing }, columns));

  if (scheme === "random") return { scheme, repeats, copies: repeats?.counts };
  const copies = new Float64Array(table.rows);
  if (scheme === "group") {
    const groups = groupsOf(column!, set.rows, repeats);
    if (groups.sizes.length < FEWEST_GROUPS)
      throw new InputError(`${column!.name} has one value, so no group can be held out. Choose another column.`);
    const likeness = likenessWithin(set, groups);
    for (const row of set.rows) copies[row] = 1 + (groups.sizes[groups.groupOf[row]] - 1) * likeness;
    return { scheme, column, partner, groups, repeats, copies };
  }
  const timeline = column ? sortedByTime(column, set.rows) : set.rows;
  const likeness = Math.max(0, serialLikeness({ ...set, rows: timeline }));
  copies.fill(Math.min(MOST_COPIES_IN_SERIES, (1 + likeness) / (1 - likeness)));
  const times =
    column && Float64Array.from(timeline, (row) => (hasValue(column, row) ? cellsOf(column)[row] : -Infinity));
  return { scheme, column, timeline, times, repeats, copies };
}

type Choice = Pick<Holdout, "scheme" | "column" | "partner">;

function askedScheme(table: Table, { validate, automatic }: Recipe, target: Column): Choice | undefined {
  const asked = parseValidate(validate ?? automatic?.validate);
  if (asked?.column === undefined) return asked && { scheme: asked.scheme };
  // The user did not choose a saved tree's column, so its loss is no fault of theirs.
  if (validate === undefined && !table.columns.some(({ name }) => name === asked.column)) return undefined;
  const column = findColumn(table, asked.column);
  if (column === target)
    throw new InputError(`${column.name} is the target, so rows cannot be held out by it. Choose another column.`);
  return { scheme: asked.scheme, column };
}

/**
 * Where rows are tied together in several ways, the strongest tie decides.
 * @param set Its features are the columns that are no identifiers.
 */
function* detectScheme(set: TrainingSet, columns: Column[]): Steps<Choice> {
  const time = findTimeColumn(set, columns);
  const serial = serialLikeness(time ? { ...set, rows: sortedByTime(time, set.rows) } : set);
  const found = yield* findGroups(
    set,
    columns.filter((column) => column !== time),
  );
  // With nothing else to learn from, the values of a column that is not named like an id are what the tree is about.
  const key = found?.isNamed || set.features.some((column) => column !== found?.column) ? found : undefined;
  const byGroup: Choice | undefined = key && { scheme: "group", column: key.column, partner: key.partner };
  if (key && key.likeness > 0 && (key.isNamed || key.likeness > 0.8 * serial)) return byGroup!;
  // The file's order tells finer than a year which rows came later.
  const isCoarse =
    time?.type === "number" && set.rows.every((row, i) => !(time.values[row] < time.values[set.rows[i - 1]]));
  if (time && !isCoarse) return { scheme: "time", column: time };
  if (yield* isSeries(set, serial)) {
    const entity = findSeriesBreak(set, columns, serial);
    if (!entity) return { scheme: "order" };
    if (hasGroupSizes(entity, set.rows)) return { scheme: "group", column: entity };
  }
  const dates = time ?? (yield* findShuffledTime(set, columns));
  return dates ? { scheme: "time", column: dates } : (byGroup ?? { scheme: "random" });
}

/** One sentence for each way in which the folds are not simply random. */
export function holdoutNotes(table: Table, { rows }: TrainingSet, holdout: Holdout): Note[] {
  const { scheme, column, repeats } = holdout;
  if (scheme !== "random") return [{ kind: "folds", column: column?.name, message: wordScheme(holdout) }];
  if (!repeats) return [];
  const copy = rows.find((row) => repeats.originalOf[row] !== row)!;
  const [line, originalLine] = [copy, repeats.originalOf[copy]].map((row) => table.lineOf(row));
  const copies = countOf(rows.length - repeats.originals.length, "row repeats", "rows repeat");
  const { unit = "line" } = table;
  const message = `${copies} an earlier one, as ${unit} ${line} does ${unit} ${originalLine}. They are all used, but held out together, so that the score is for rows the tree has not seen.`;
  return [{ kind: "repeats", message }];
}

function wordScheme({ column, partner, groups }: Holdout): string {
  if (!groups)
    return `Later rows${column ? ` by ${column.name}` : " of the file"} were held out, as suits a series in time, so the score is for rows still to come.`;
  const { name } = column!;
  return partner
    ? `Rows repeat the same ${name} and ${partner.name}, as one person's would, so all rows of each ${name} were held out together.`
    : `Rows repeat the same ${name}, so its ${countOf(groups.sizes.length, "group")} were held out whole, and the score is for new ones.`;
}
