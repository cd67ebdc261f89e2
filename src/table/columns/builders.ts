import { allocateLike, isShared, type Cells, type ThreadPool } from "../../runtime/thread-pool";
import { DateParser } from "./cells/dates";
import { mergeHints, type ParseHints } from "./cells/parse-hints";
import { MOST_INVALID_TEXTS, type CellParser } from "./cells/cell-parsers";
import type { StoredCells } from "../rows";
import { Tally, type TextCounts } from "./tally";

/** One column of one part of a file, as plain data that can be sent between threads. */
export interface ColumnChunk extends TextCounts {
  cells: Cells;
  ofValues?: {
    unparsed: number;
    firstRows: number[];
    /** For each other parser that read every value, by name: a cell that it reads differently, if any. */
    conflicts: Map<string, string | undefined>;
    hints: ParseHints;
  };
}

/** Builds a column of codes, one for each different text. */
export class TextBuilder {
  readonly tally = new Tally();

  /** @param codes Memory to write over. */
  constructor(public codes: Int32Array = new Int32Array()) {}

  reserve(rows: number, pool?: ThreadPool | boolean): void {
    this.codes = grown(this.codes, rows, pool);
  }

  add(rows: string[][], column: number, firstRow: number): void {
    const { codes, tally } = this;
    for (let index = 0; index < rows.length; index++) codes[firstRow + index] = tally.add(rows[index][column]);
  }

  addStored(cells: StoredCells, rows: Int32Array, firstRow: number): void {
    const { codes, tally } = this;
    for (let index = 0; index < rows.length; index++) codes[firstRow + index] = tally.add(cells.textAt(rows[index]));
  }

  toChunk(rows: number): ColumnChunk {
    return { cells: this.codes.subarray(0, rows), texts: this.tally.texts, counts: this.tally.counts };
  }

  canAppend(): boolean {
    return true;
  }

  append({ cells, texts, counts }: ColumnChunk, firstRow: number): void {
    const { codes, tally } = this;
    const codeOf = texts.map((text, number) => tally.add(text, counts[number]));
    for (let index = 0; index < cells.length; index++) codes[firstRow + index] = codeOf[cells[index]];
  }
}

/** Builds a column of numbers with one parser, and records what is needed to tell whether it was the right one. */
export class ValueBuilder {
  /** How many cells gave no value. */
  unparsed = 0;
  /** The texts of those cells, up to a limit, and the row on which each first came. */
  readonly tally = new Tally();
  readonly firstRows: number[] = [];
  /** Other parsers that have read every value so far, each with a cell that it reads differently, if any. */
  alternatives: { parser: CellParser; conflict?: string }[];

  /** @param values Memory to write over. */
  constructor(
    readonly parser: CellParser,
    alternatives: CellParser[],
    public values: Float64Array = new Float64Array(),
  ) {
    this.alternatives = alternatives.map((alternative) => ({ parser: alternative, conflict: undefined }));
  }

  reserve(rows: number, pool?: ThreadPool | boolean): void {
    this.values = grown(this.values, rows, pool);
  }

  add(rows: string[][], column: number, firstRow: number): void {
    for (let index = 0; index < rows.length; index++) this.addCell(rows[index][column], firstRow + index);
  }

  addStored(cells: StoredCells, rows: Int32Array, firstRow: number): void {
    const { values } = this;
    const isOwnType = cells.type === this.parser.type && this.parser.name !== "duration";
    if (isOwnType && cells.floats && copyFinite(cells.floats, rows, values, firstRow)) return;
    for (let index = 0; index < rows.length; index++) {
      const value = isOwnType ? cells.valueAt(rows[index]) : NaN;
      if (value === value) values[firstRow + index] = value;
      else this.addCell(cells.textAt(rows[index]), firstRow + index);
    }
  }

  toChunk(rows: number): ColumnChunk {
    const { tally, unparsed, firstRows } = this;
    const conflicts = new Map(this.alternatives.map(({ parser, conflict }) => [parser.name, conflict]));
    const ofValues = { unparsed, firstRows, conflicts, hints: this.parser.hints };
    return { cells: this.values.subarray(0, rows), texts: tally.texts, counts: tally.counts, ofValues };
  }

  /** False if the tally would overflow: which texts it then keeps depends on reading the rows in order. */
  canAppend({ texts }: ColumnChunk): boolean {
    return this.tally.texts.length + texts.length <= MOST_INVALID_TEXTS;
  }

  append({ cells, texts, counts, ofValues }: ColumnChunk, firstRow: number): void {
    const { unparsed, firstRows, conflicts, hints } = ofValues!;
    this.values.set(cells, firstRow);
    this.unparsed += unparsed;
    texts.forEach((text, at) => (this.firstRows[this.tally.add(text, counts[at])] ??= firstRow + firstRows[at]));
    this.alternatives = this.alternatives.filter(({ parser }) => conflicts.has(parser.name));
    for (const alternative of this.alternatives) alternative.conflict ??= conflicts.get(alternative.parser.name);
    mergeHints(this.parser.hints, hints);
  }

  private addCell(cell: string, row: number): void {
    const value = this.parser.parse(cell);
    this.values[row] = value;
    if (value !== value) this.addUnparsed(cell, row);
    // Every parser agrees on a number of one or two digits.
    else if (this.alternatives.length > 0 && cell.length > 2) this.testAlternatives(cell, value);
  }

  private addUnparsed(cell: string, row: number): void {
    this.unparsed++;
    if (this.tally.texts.length <= MOST_INVALID_TEXTS) this.firstRows[this.tally.add(cell.trim())] ??= row;
  }

  private testAlternatives(cell: string, value: number): void {
    for (let index = this.alternatives.length - 1; index >= 0; index--) {
      const alternative = this.alternatives[index];
      if (this.parser instanceof DateParser && this.parser.agreesWith(alternative.parser, cell)) continue;
      const other = alternative.parser.parse(cell);
      if (other === value) continue;
      if (other === other) alternative.conflict ??= cell.trim();
      else this.alternatives.splice(index, 1);
    }
  }
}

/** Returns whether all the rows' values were finite. */
function copyFinite(from: Float64Array, rows: Int32Array, to: Float64Array, firstRow: number): boolean {
  for (let index = 0; index < rows.length; index++)
    if (!Number.isFinite((to[firstRow + index] = from[rows[index]] + 0))) return false;
  return true;
}

function grown<Values extends Cells>(old: Values, rows: number, pool?: ThreadPool | boolean): Values {
  if (rows <= old.length) return old;
  const larger = allocateLike(old, rows, pool);
  larger.set(old);
  return larger;
}

/** The first rows of an array. It is copied only if that frees much, and a shared one stays shared. */
export function trimmed<Values extends Cells>(values: Values, rows: number): Values {
  return (rows < 0.8 * values.length && !isShared(values) ? values.slice(0, rows) : values.subarray(0, rows)) as Values;
}
