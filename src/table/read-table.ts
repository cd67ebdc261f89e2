import { closest } from "fastest-levenshtein";
import type { Dialect } from "../protocol/data-profile";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import type { ReadNote } from "../protocol/remedy";
import { DATE_ORDERS, DECIMAL_MARKS, type ReadOptions } from "../model/read-options";
import { ambiguityNote, type FileHints } from "./columns/ambiguity";
import { TextBuilder } from "./columns/builders";
import { categoryColumn, type ColumnContext } from "./columns/category-column";
import { ColumnPlan } from "./columns/column-plan";
import { buildInParts } from "./build-in-parts";
import { LEAST_PARALLEL_BYTES, type ParallelOptions } from "./csv/parts";
import { NO_DELIMITER } from "./csv/delimiter";
import { missingRules, type MissingRules } from "./columns/cells/missing";
import { numericColumn } from "./columns/numeric-column";
import { blankSentinels, sentinelNotes } from "./columns/sentinels";
import { runInSlices, type Steps } from "../runtime/steps";
import { checkSize, LIMITS } from "./limits";
import { withTableFile } from "./open-table";
import type { LineIndex } from "./line-index";
import { dataRows } from "./rows";
import { sampler, sampleRows } from "./sample";
import { TableBuilder } from "./table-builder";
import type { TableFile } from "./table-file";
import { fileChanged, type Source } from "./source";
import type { CellParser } from "./columns/cells/cell-parsers";
import type { Column, Table } from "./table";

const SAMPLE_LEVELS = 1000;
const SAMPLE_TEXTS = 3;
const SAMPLE_LENGTH = 80;

/** Reads a file into typed columns. Throws `InputError` for a file or an option that will not do. */
export function readTable(source: Source, options: ReadOptions, job?: Job, parallel?: ParallelOptions): Promise<Table> {
  const isLarge = source.size >= (parallel?.partBytes ?? LEAST_PARALLEL_BYTES);
  job?.onProgress?.("Reading", 0);
  return withTableFile(source, options, (file) => {
    // Compression hides a table's size, and a cell takes about four bytes as text.
    const hasManyCells = 4 * (file.rowCount ?? 0) * file.names.length >= LEAST_PARALLEL_BYTES;
    return readColumns(file, options, job, isLarge || hasManyCells ? parallel : undefined);
  });
}

async function readColumns(
  file: TableFile,
  options: ReadOptions,
  job?: Job,
  { pool, partBytes }: ParallelOptions = {},
): Promise<Table> {
  const notes = [...encodingNotes(file.dialect.encoding, options), ...file.notes];
  const missing = missingRules(options.missing);
  const hints: FileHints = { delimiter: file.dialect.delimiter, proven: new Set<CellParser["name"]>() };
  const plans = await runInSlices(planColumns(file, options, missing, hints), "Reading", job);

  const { sample = Infinity, sampleSeed = 0 } = options;
  const total = file.rowCount ?? (sample < Infinity ? await countRows(file, job) : undefined);
  const knownRows = total && Math.min(total, sample);
  const rowsToHold = knownRows ?? (await file.rowsIfMoreThan?.(LIMITS.cells / plans.length));
  if (rowsToHold) checkSize(rowsToHold * plans.length, LIMITS.cells, "cells", rowsToHold);
  const sampledFrom = total !== undefined && total > sample ? total : undefined;

  /** Reads every row, or every row of the sample, into these columns' builders. */
  async function fill(
    columns: ColumnPlan[],
    stage: string,
    knownRows?: number,
    rowNotes?: ReadNote[],
  ): Promise<LineIndex> {
    job?.onProgress?.(stage, 0);
    const builder = new TableBuilder(columns, knownRows, pool);
    const isKept = sampledFrom ? sampler(sample, sampledFrom, sampleSeed) : undefined;
    if (file.columns) {
      const indexes = columns.map(({ index }) => index);
      await builder.addColumns(file.columns(indexes, { job, stage }), isKept);
      return builder.index;
    }
    const rest =
      pool && !sampledFrom && file.inParts
        ? await buildInParts(file.inParts(), builder, options, { job, stage, pool, partBytes })
        : file.rows({ job, stage });
    const data = dataRows(rest, file.names.length, rowNotes, builder.index.rows, file.unit);
    await builder.addAll(isKept ? sampleRows(data, isKept) : data);
    return builder.index;
  }
  const index = await fill(plans, "Reading", knownRows, notes);
  const { rows } = index;
  if (rows === 0) throw new InputError("The file has a header but no rows. Add rows below the header.");

  const readAgain = async (changed: ColumnPlan[]): Promise<void> => {
    if (changed.length > 0 && (await fill(changed, "Reading again", rows)).rows !== rows) throw fileChanged();
  };
  for (let open = plans; open.length > 0;) {
    open = open.filter((plan) => plan.revise(rows));
    await readAgain(open);
  }
  for (const { provenParser } of plans) if (provenParser) hints.proven.add(provenParser.name);
  await readAgain(plans.filter((plan) => plan.resolveAmbiguity()));

  const lineOf = index.lineOf.bind(index);
  const { unit } = file;
  const context: ColumnContext = { rows, lineOf, unit, missing, missingSeen: new Set(), notes };
  const columns = await runInSlices(finishColumns(plans, file, options, hints, context), "Reading", job);
  const dialect = { ...describeDialect(file, options, hints, context.missingSeen), textSample: textSample(columns) };
  job?.onProgress?.("Reading", 1);
  return { rows, columns, notes, dialect, unit, lineOf, ...(sampledFrom && { sampledFrom }), ...(pool && { pool }) };
}

async function countRows(file: TableFile, job?: Job): Promise<number> {
  const stage = "Counting rows";
  job?.onProgress?.(stage, 0);
  let count = 0;
  for await (const { rows } of dataRows(file.rows({ job, stage }), file.names.length)) count += rows.length;
  return count;
}

function encodingNotes(encoding: string, options: ReadOptions): ReadNote[] {
  if (options.encoding !== undefined || encoding.startsWith("utf")) return [];
  const message = `The file is not UTF-8, and was read as ${encoding}. If letters look wrong, choose another encoding.`;
  return [{ kind: "encoding", message, remedy: { encoding: null } }];
}

function* planColumns(
  { names, firstRows, storedTypes }: TableFile,
  options: ReadOptions,
  missing: MissingRules,
  hints: FileHints,
): Steps<ColumnPlan[]> {
  const types = new Map(options.types?.map((asked) => [asked.column, asked]));
  for (const column of types.keys()) {
    if (names.includes(column)) continue;
    throw new InputError(
      `There is no column "${column}" to set the type of. Did you mean "${closest(column, names)}"?`,
    );
  }
  const plans: ColumnPlan[] = [];
  for (const [index, name] of names.entries()) {
    const stored = storedTypes?.[index];
    const asked = types.get(name) ?? (stored === "category" ? { type: stored } : undefined);
    const own: ReadOptions = stored === "number" ? { ...options, decimal: "point" } : options;
    plans.push(new ColumnPlan(index, name, asked, firstRows, own, missing, hints));
    yield;
  }
  return plans;
}

function* finishColumns(
  plans: ColumnPlan[],
  { header }: TableFile,
  options: ReadOptions,
  hints: FileHints,
  context: ColumnContext,
): Steps<Column[]> {
  const columns: Column[] = [];
  const sentinels = new Map<number, string[]>();
  for (const plan of plans) {
    // Progress counts bytes, and all have been read.
    yield 1;
    const { builder, name } = plan;
    const isText = builder instanceof TextBuilder;
    const column = isText ? yield* categoryColumn(plan, builder, context) : numericColumn(plan, builder, context);
    // Spreadsheets leave columns with neither a name nor a cell.
    if (header[plan.index] === "" && column.missing === context.rows && builder.tally.characters === 0) continue;
    columns.push(column);
    const ambiguity = isText ? undefined : ambiguityNote(plan, builder, hints);
    if (ambiguity) context.notes.push(ambiguity);
    if (column.type === "category" || options.literal?.includes("markers")) continue;
    blankSentinels(column);
    for (const marker of column.markers ?? []) sentinels.set(marker, [...(sentinels.get(marker) ?? []), name]);
  }
  context.notes.push(...sentinelNotes(sentinels));
  // A list of missing values replaces the usual ones, so it must repeat those that the file uses.
  const inUse = [...context.missing.given, ...context.missingSeen].filter((text) => text !== "").sort();
  for (const { remedy } of context.notes)
    if (remedy?.missing) remedy.missing = [...new Set([...remedy.missing, ...inUse])];
  return columns;
}

function describeDialect(
  { dialect: { delimiter, ...dialect } }: TableFile,
  options: ReadOptions,
  { proven }: FileHints,
  missingSeen: Set<string>,
): Dialect {
  const sole = <Name extends string>(names: readonly Name[]): Name | undefined => {
    const found = names.filter((name) => (proven as Set<string>).has(name));
    return found.length === 1 ? found[0] : undefined;
  };
  return {
    ...dialect,
    delimiter: delimiter === NO_DELIMITER ? undefined : delimiter,
    dateOrder: options.dateOrder ?? sole(DATE_ORDERS),
    decimal: options.decimal ?? sole(DECIMAL_MARKS),
    missing: [...missingSeen].filter((text) => text !== "").sort(),
  };
}

/** A few names and categories that another encoding would change. */
function textSample(columns: Column[]): string | undefined {
  const found: string[] = [];
  for (const column of columns) {
    const texts = [column.name, ...(column.type === "category" ? column.levels.slice(-SAMPLE_LEVELS) : [])];
    found.push(...texts.filter((text) => /[^\0-\x7f]/.test(text)).slice(0, SAMPLE_TEXTS));
    if (found.length >= SAMPLE_TEXTS) break;
  }
  return found.slice(0, SAMPLE_TEXTS).join(", ").slice(0, SAMPLE_LENGTH) || undefined;
}
