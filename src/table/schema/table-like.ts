import { sum } from "d3-array";
import type { Value } from "../../model/condition";
import { InputError } from "../../protocol/errors";
import type { ReadError } from "../../protocol/remedy";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import { inputOf, type Input } from "../../model/saved/portable-tree";
import type { ScoringOptions } from "../../model/saved/reading";
import { trimmed } from "../columns/builders";
import { checkSize, LIMITS } from "../limits";
import { LineIndex } from "../line-index";
import { dataRows } from "../rows";
import type { Source } from "../source";
import { MISSING_CODE, type Column, type Table } from "../table";
import { Tally } from "../columns/tally";
import { isMost, mostlyUnseen } from "./faults";
import { learnReading } from "./learn";
import { SchemaReader, type ExpectedSchema } from "./schema-reader";

/** The table that a second file must be read like. */
export interface TrainingSchema {
  table: Table;
  /** The options that it was read with. */
  read: ReadOptions;
  target: string;
  /** The columns to read, which the file must have. Name the target here too, if it is wanted. */
  columns: string[];
}

/**
 * A second file, such as a test set, with the first one's types. Its levels are its own: match them by text, not code.
 * Throws `ReadError` if most of a column is unreadable or unseen, unless `options` force it.
 */
export async function readTableLike(
  source: Source,
  like: TrainingSchema,
  options: ScoringOptions,
  job?: Job,
): Promise<Table> {
  const reading = learnReading(like.table, like.read, like.columns);
  const known = new Map(like.table.columns.map((column) => [column.name, "levels" in column ? column.levels : []]));
  const inputs = reading.columns.map((column) => inputOf(column, known.get(column.name)!));
  return readTableAs(source, { reading, inputs, target: like.target }, options, job);
}

/** The same, for columns that are described without a table. One that lists no categories may have any. */
export async function readTableAs(
  source: Source,
  expected: ExpectedSchema,
  options: ScoringOptions,
  job?: Job,
): Promise<Table> {
  const { inputs } = expected;
  const reader = await SchemaReader.open(source, expected, options, job);
  const collectors = inputs.map((input) => new ColumnCollector(input));
  const index = new LineIndex();
  const { file } = reader;
  const notes = file.notes.filter(({ kind }) => kind === "units-row");
  for await (const batch of dataRows(file.rows({ job }), file.names.length, notes, 0, file.unit)) {
    for (const row of batch.rows) {
      reader.valuesOf(row)!.forEach((value, at) => collectors[at].add(value, index.rows));
      index.add(row.line, 1);
    }
    checkSize(index.rows * inputs.length, LIMITS.cells, "cells", index.rows);
  }
  const { rows } = index;
  if (rows === 0) throw new InputError("The file has a header but no rows. Add rows below the header.");
  const fault = options.force ? undefined : (reader.fault ?? collectors.map((each) => each.fault(rows)).find(Boolean));
  if (fault) throw fault;
  const columns = collectors.map((collector) => collector.finish(rows));
  return { rows, columns, notes: [...reader.notes(), ...notes], unit: file.unit, lineOf: (row) => index.lineOf(row) };
}

/** Holds numbers as they are, and categories by their number in a tally. */
class ColumnCollector {
  private values = new Float64Array(1024);
  private missing = 0;
  private readonly tally = new Tally();

  constructor(private readonly input: Input) {}

  add(value: Value, row: number): void {
    if (row === this.values.length) {
      const larger = new Float64Array(2 * row);
      larger.set(this.values);
      this.values = larger;
    }
    if (value === null) this.missing++;
    this.values[row] = typeof value === "string" ? this.tally.add(value) : (value ?? NaN);
  }

  fault(rows: number): ReadError | undefined {
    const { texts, counts } = this.tally;
    const known = new Set(this.input.levels);
    const unseen = [...texts.keys()].filter((number) => !known.has(texts[number]));
    const [count, filled] = [sum(unseen, (number) => counts[number]), rows - this.missing];
    return known.size > 0 && isMost(count, filled)
      ? mostlyUnseen(this.input, count, filled, texts[unseen[0]])
      : undefined;
  }

  finish(rows: number): Column {
    const { name, type, format } = this.input;
    const { missing, tally } = this;
    const values = trimmed(this.values, rows);
    if (type !== "category") return { type, name, format, values, missing };
    const levels = tally.texts.toSorted();
    const codeOf = new Map(levels.map((level, code) => [level, code]));
    const recoded = tally.texts.map((text) => codeOf.get(text)!);
    return { type, name, levels, codes: Int32Array.from(values, (number) => recoded[number] ?? MISSING_CODE), missing };
  }
}
