import type { Ensemble, Feature } from "../../model/ensemble";
import type { Observed } from "../../model/imported";
import { matchCategory, matchingOf } from "../../model/saved/categories";
import { inputOf, type Input } from "../../model/saved/portable-tree";
import type { ScoringOptions } from "../../model/saved/reading";
import type { Tree } from "../../model/tree";
import type { AttachedTable, ColumnMatch } from "../../protocol/ensemble";
import { InputError } from "../../protocol/errors";
import type { Job } from "../../runtime/job";
import type { Steps } from "../../runtime/steps";
import { positionOf } from "../../table/csv/find-columns";
import { readTableAs } from "../../table/schema/table-like";
import type { Source } from "../../table/source";
import { MISSING_CODE, type CategoryColumn, type Column, type NumericColumn, type Table } from "../../table/table";
import { routeRows, type Routing } from "../../tree/route";
import { listLevels } from "../../wording/tree";
import {
  checkTransformed,
  encoderOf,
  hasColumnsByName,
  inputFor,
  readingOf,
  usedFeatures,
  withColumnNames,
} from "./features";
import { columnNamesIn } from "./model-scorer";
import type { Note } from "../../model/note";

/** A model and a table, in each other's terms. */
export interface Attachment extends Omit<AttachedTable, "rows"> {
  notes: Note[];
  /** Where its file only numbers its columns or classes, it has the table's names for them. */
  model: Ensemble;
  /** The columns as the model reads them, and the outcomes. Those of a class have the model's classes as their first levels. */
  table: Table;
}

export interface AttachOptions extends ScoringOptions {
  name: string;
  target?: string;
}

export async function matchColumns(model: Ensemble, source: Source, options: ScoringOptions): Promise<ColumnMatch> {
  const names = await columnNamesIn(source, options);
  const features = model.features.map(({ name }) => name);
  const isByPosition = !model.hasNames && !hasColumnsByName(model, names);
  const taken = new Set(isByPosition ? [] : features.map((name) => positionOf(name, names)));
  return { features, isByPosition, others: names.filter((_, at) => !taken.has(at)) };
}

export async function attachTable(
  given: Ensemble,
  source: Source,
  options: AttachOptions,
  job?: Job,
): Promise<Attachment> {
  const { name, target } = options;
  checkTransformed(given, options);
  const model = options.features ? withColumnNames(given, options.features) : given;
  // Rivals need the columns that a single tree passed over, too.
  const names = model.kind === "tree" ? await columnNamesIn(source, options) : [];
  const used = new Set(usedFeatures(model.members));
  const features = model.features.filter((feature, at) => used.has(at) || positionOf(feature.name, names) >= 0);
  if (target !== undefined && model.features.some((feature) => positionOf(feature.name, [target]) === 0))
    throw new InputError(
      `The model takes "${target}" as an input, so it cannot be the outcome. Choose another column.`,
    );
  const inputs = [...features.map(inputFor), ...(target === undefined ? [] : [targetInput(model, target)])];
  const read = await readTableAs(source, { reading: { columns: inputs }, inputs, target: target ?? "" }, options, job);
  const columns = features.map((feature, at) => asModelReads(read.columns[at], feature, model));
  const attachment = { name, target, notes: read.notes, model, table: { ...read, columns } };
  if (target === undefined) return attachment;

  const outcomes = read.columns.at(-1)!;
  if (outcomes.missing === read.rows) throw new InputError(`"${target}" has no values. Choose another column.`);
  if (outcomes.type !== "category") {
    columns.push(outcomes);
    return attachment;
  }
  const { classes, labels, note } = matchClasses(model.classes!, outcomes);
  const levels = [...classes, ...outcomes.levels.filter((_, code) => labels[code] < 0)];
  const codes = labels.map((label, code) =>
    label < 0 ? levels.indexOf(outcomes.levels[code], classes.length) : label,
  );
  columns.push({ ...outcomes, levels, codes: outcomes.codes.map((code) => codes[code] ?? MISSING_CODE) });
  const notes = note ? [{ kind: "classes", message: note }, ...read.notes] : read.notes;
  return { ...attachment, notes, model: { ...model, classes } };
}

function targetInput({ classes }: Ensemble, name: string): Input {
  const reading = readingOf({ name, levels: classes });
  return inputOf({ ...reading, categories: undefined }, []);
}

/** Marks the numbers that stand for missing values, and makes codes categories. */
function asModelReads(column: Column, feature: Feature, model: Ensemble): Column {
  if (column.type === "category") return column;
  const encode = encoderOf(feature, model);
  const values = column.values.map((value) => (feature.isCoded ? Math.trunc(value) : encode(value)));
  const missing = values.reduce((count, value) => count + Number(Number.isNaN(value)), 0);
  if (!feature.isCoded) return { ...column, values, missing };
  const levels = [...new Set(values)].filter(Number.isFinite).map(String).sort();
  const codes = new Map(levels.map((level, code) => [Number(level), code]));
  return {
    type: "category",
    name: column.name,
    levels,
    missing,
    codes: Int32Array.from(values, (value) => codes.get(value) ?? MISSING_CODE),
  };
}

/** For each of the table's outcomes, its position among the model's classes, or -1. */
function matchClasses(
  known: string[],
  { name, levels }: CategoryColumn,
): { classes: string[]; labels: number[]; note?: string } {
  const matching = matchingOf(known, true);
  const labels = levels.map((level) => known.indexOf(matchCategory(level, matching)));
  const areNumbered = known.every((each, at) => each === String(at));
  const isComplete = areNumbered && levels.length === known.length;
  if (labels.every((label) => label >= 0))
    return {
      labels,
      classes:
        isComplete && new Set(labels).size === labels.length ? known.map((_, at) => levels[labels.indexOf(at)]) : known,
    };
  if (isComplete) {
    // That is how scikit-learn's LabelEncoder numbers them.
    const classes = levels.every((level) => Number.isFinite(Number(level)))
      ? levels.toSorted((a, b) => Number(a) - Number(b))
      : levels;
    const note = `The model only numbers its classes, so they are taken to be in sorted order, with ${classes[0]} as class 0.`;
    return { classes, labels: levels.map((level) => classes.indexOf(level)), note };
  }
  const strangers = listLevels(
    levels.filter((_, code) => labels[code] < 0),
    4,
  );
  if (levels.length > 2 * known.length || labels.every((label) => label < 0))
    throw new InputError(
      `"${name}" has ${strangers}, but the model predicts ${listLevels(known, 4)}. Choose the column that it was fitted to.`,
    );
  return { classes: known, labels, note: `The model never predicts ${strangers}.` };
}

export function outcomesOf({ table, target }: Attachment): CategoryColumn | NumericColumn | undefined {
  return target === undefined ? undefined : table.columns.at(-1);
}

export function routeTable({ nodes }: Tree, { table }: Attachment): Steps<Routing> {
  return routeRows(
    nodes,
    table.columns,
    new Int32Array(table.rows).map((_, row) => row),
  );
}

/** The tree, with the rows of the table that reach each node, and their outcomes. */
export function* withObserved(tree: Tree, attachment: Attachment, { rows, starts, ends }: Routing): Steps<Tree> {
  const { name, target } = attachment;
  const outcomes = outcomesOf(attachment);
  const nodes = [];
  for (const [id, node] of tree.nodes.entries()) {
    nodes.push({ ...node, observed: observe(rows.subarray(starts[id], ends[id]), outcomes) });
    yield;
  }
  const classes = outcomes?.type === "category" ? outcomes.levels : undefined;
  const notes = [...tree.notes, ...attachment.notes];
  return { ...tree, nodes, notes, imported: { ...tree.imported!, table: { name, target, classes } } };
}

function observe(rows: Int32Array, outcomes?: Column): Observed {
  if (!outcomes) return { rows: rows.length };
  if (outcomes.type === "category") {
    const classCounts = outcomes.levels.map(() => 0);
    for (const row of rows) if (outcomes.codes[row] !== MISSING_CODE) classCounts[outcomes.codes[row]]++;
    return { rows: rows.length, classCounts };
  }
  let [total, count] = [0, 0];
  for (const row of rows)
    if (!Number.isNaN(outcomes.values[row])) [total, count] = [total + outcomes.values[row], count + 1];
  return { rows: rows.length, mean: count > 0 ? total / count : undefined };
}
