import { closest } from "fastest-levenshtein";
import type { Dialect } from "../protocol/data-profile";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import type { ReadNote } from "../protocol/remedy";
import { DATE_ORDERS, DECIMAL_MARKS, type ReadOptions } from "../model/read-options";
import { ambiguityNote, type Context } from "./columns/ambiguity";
import { TextBuilder } from "./columns/builders";
import { categoryColumn, type Finishing } from "./columns/category-column";
import { ColumnPlan } from "./columns/column-plan";
import { NO_DELIMITER } from "./csv/delimiter";
import { withEncoding } from "./csv/encoding";
import { findLayout, type Layout } from "./csv/csv-layout";
import { missingRules, type MissingRules } from "./columns/missing";
import { numericColumn } from "./columns/numeric-column";
import { paceOf, type Pace } from "../runtime/pace";
import { countRows, readInto, textOf, type Help, type Reading } from "./csv/pass";
import { findSentinel, sentinelNotes } from "./columns/sentinels";
import { fileChanged, type Source } from "./source";
import type { Spelling } from "./columns/cell-parsers";
import type { Column, Table } from "./table";

/** A smaller file is read and fitted before other threads have started and warmed up. */
const LEAST_CREW_BYTES = 6_000_000;

/** Reads a delimited text file into typed columns. Throws `InputError` for a file or an option that will not do. */
export function readTable(source: Source, options: ReadOptions, job?: Job, help?: Help): Promise<Table> {
  const wanted = source.size >= (help?.partBytes ?? LEAST_CREW_BYTES) ? help : undefined;
  return withEncoding(source, options.encoding, (encoding) =>
    readDecoded({ source, encoding, options, job, ...wanted }),
  );
}

async function readDecoded(reading: Reading): Promise<Table> {
  const { encoding, options, job, pool } = reading;
  const layout = await findLayout(textOf(reading, "Reading"), options);
  const notes = [...encodingNotes(encoding, options), ...layout.notes];
  const pace = paceOf(job, "Reading");
  const missing = missingRules(options.missing);
  const context: Context = { delimiter: layout.delimiter, proven: new Set<Spelling["name"]>() };
  const plans = await planColumns(layout, options, missing, context, pace);

  const { sample = Infinity } = options;
  const total = sample < Infinity ? await countRows(reading, layout) : undefined;
  const sampledFrom = total !== undefined && total > sample ? total : undefined;
  const knownRows = total && Math.min(total, sample);
  const index = await readInto(plans, reading, { layout, stage: "Reading", notes, knownRows, sampledFrom });
  const { rows } = index;
  if (rows === 0) throw new InputError("The file has a header but no rows. Add rows below the header.");

  const readAgain = async (changed: ColumnPlan[]): Promise<void> => {
    const pass = { layout, stage: "Reading again", notes: [], knownRows: rows, sampledFrom };
    if (changed.length > 0 && (await readInto(changed, reading, pass)).rows !== rows) throw fileChanged();
  };
  for (let open = plans; open.length > 0;) {
    open = open.filter((plan) => plan.revise(rows));
    await readAgain(open);
  }
  for (const { provenSpelling } of plans) if (provenSpelling) context.proven.add(provenSpelling.name);
  await readAgain(plans.filter((plan) => plan.settle()));

  const lineOf = index.lineOf.bind(index);
  const finishing: Finishing = { rows, lineOf, missing, missingSeen: new Set(), notes, pace };
  const columns = await finishColumns(plans, layout, context, finishing);
  const dialect = describeDialect(encoding, layout, options, context, finishing.missingSeen);
  job?.onProgress?.("Reading", 1);
  return { rows, columns, notes, dialect, lineOf, ...(sampledFrom && { sampledFrom }), ...(pool && { pool }) };
}

function encodingNotes(encoding: string, options: ReadOptions): ReadNote[] {
  if (options.encoding !== undefined || encoding.startsWith("utf")) return [];
  const message = `The file is not UTF-8, and was read as ${encoding}. If letters look wrong, choose another encoding.`;
  return [{ kind: "encoding", message, remedy: { encoding: null } }];
}

async function planColumns(
  { names, firstRows }: Layout,
  options: ReadOptions,
  missing: MissingRules,
  context: Context,
  pace: Pace,
): Promise<ColumnPlan[]> {
  const types = new Map(options.types?.map(({ column, type }) => [column, type]));
  for (const column of types.keys()) {
    if (names.includes(column)) continue;
    throw new InputError(
      `There is no column "${column}" to set the type of. Did you mean "${closest(column, names)}"?`,
    );
  }
  const plans: ColumnPlan[] = [];
  for (const [index, name] of names.entries()) {
    plans.push(new ColumnPlan(index, name, types.get(name), firstRows, options, missing, context));
    await pace(0);
  }
  return plans;
}

async function finishColumns(plans: ColumnPlan[], layout: Layout, context: Context, to: Finishing): Promise<Column[]> {
  const columns: Column[] = [];
  const sentinels = new Map<number, string[]>();
  for (const plan of plans) {
    const { builder, name } = plan;
    const isText = builder instanceof TextBuilder;
    const column = isText ? await categoryColumn(plan, builder, to) : numericColumn(plan, builder, to);
    // Spreadsheets leave columns with neither a name nor a cell.
    if (layout.header[plan.index] === "" && column.missing === to.rows && builder.tally.characters === 0) continue;
    columns.push(column);
    const ambiguity = isText ? undefined : ambiguityNote(plan, builder, context);
    if (ambiguity) to.notes.push(ambiguity);
    const sentinel = findSentinel(column);
    if (sentinel !== undefined) sentinels.set(sentinel, [...(sentinels.get(sentinel) ?? []), name]);
    await to.pace(1);
  }
  to.notes.push(...sentinelNotes(sentinels));
  // A list of missing values replaces the usual ones, so it must repeat those that the file uses.
  const inUse = [...to.missing.given, ...to.missingSeen].filter((text) => text !== "").sort();
  for (const { remedy } of to.notes) if (remedy?.missing) remedy.missing = [...new Set([...remedy.missing, ...inUse])];
  return columns;
}

function describeDialect(
  encoding: string,
  { delimiter, headerRow }: Layout,
  options: ReadOptions,
  { proven }: Context,
  missingSeen: Set<string>,
): Dialect {
  const sole = <Name extends string>(names: readonly Name[]): Name | undefined => {
    const found = names.filter((name) => (proven as Set<string>).has(name));
    return found.length === 1 ? found[0] : undefined;
  };
  return {
    encoding,
    delimiter: delimiter === NO_DELIMITER ? undefined : delimiter,
    headerRow,
    dateOrder: options.dateOrder ?? sole(DATE_ORDERS),
    decimal: options.decimal ?? sole(DECIMAL_MARKS),
    missing: [...missingSeen].filter((text) => text !== "").sort(),
  };
}
