import { MOST_STRAY_TEXTS, type Spelling } from "./spellings";
import { Tally } from "./tally";

/** Gathers a column as codes for its different texts. */
export class TextBuilder {
  codes = new Int32Array();
  readonly tally = new Tally();

  reserve(rows: number): void {
    this.codes = grown(this.codes, new Int32Array(rows));
  }

  add(rows: string[][], column: number, firstRow: number): void {
    const { codes, tally } = this;
    for (let index = 0; index < rows.length; index++) codes[firstRow + index] = tally.add(rows[index][column]);
  }
}

/** Gathers a column as numbers in one spelling, with the evidence needed to tell whether that spelling was right. */
export class ValueBuilder {
  values = new Float64Array();
  /** How many cells gave no value. */
  gaps = 0;
  /** The texts of those cells, up to a limit, and the row on which each first came. */
  readonly tally = new Tally();
  readonly firstRows: number[] = [];
  /** Other spellings that have read every value so far, each with a cell that it reads differently, if any. */
  readonly rivals: { spelling: Spelling; disputed?: string }[];

  constructor(
    readonly spelling: Spelling,
    rivals: Spelling[],
  ) {
    this.rivals = rivals.map((rival) => ({ spelling: rival, disputed: undefined }));
  }

  reserve(rows: number): void {
    this.values = grown(this.values, new Float64Array(rows));
  }

  add(rows: string[][], column: number, firstRow: number): void {
    const { values, spelling, rivals } = this;
    for (let index = 0; index < rows.length; index++) {
      const cell = rows[index][column];
      const value = spelling.parse(cell);
      values[firstRow + index] = value;
      if (value !== value) this.addGap(cell, firstRow + index);
      // Every spelling agrees on a number of one or two digits.
      else if (rivals.length > 0 && cell.length > 2) this.testRivals(cell, value);
    }
  }

  private addGap(cell: string, row: number): void {
    this.gaps++;
    if (this.tally.texts.length <= MOST_STRAY_TEXTS) this.firstRows[this.tally.add(cell.trim())] ??= row;
  }

  private testRivals(cell: string, value: number): void {
    for (let index = this.rivals.length - 1; index >= 0; index--) {
      const rival = this.rivals[index];
      const other = rival.spelling.parse(cell);
      if (other === value) continue;
      if (other === other) rival.disputed ??= cell.trim();
      else this.rivals.splice(index, 1);
    }
  }
}

function grown<Values extends Int32Array | Float64Array>(old: Values, larger: Values): Values {
  larger.set(old);
  return larger;
}

/** The first rows of an array. It is copied only if that frees much. */
export function trimmed<Values extends Int32Array | Float64Array>(values: Values, rows: number): Values {
  return (rows < 0.8 * values.length ? values.slice(0, rows) : values.subarray(0, rows)) as Values;
}
