import { allocateLike, isShared, type Cells, type ThreadPool } from "../../runtime/thread-pool";
import { DateSpelling } from "./dates";
import { addRemarks, type Remarks } from "./parse-hints";
import { MOST_STRAY_TEXTS, type Spelling } from "./cell-parsers";
import { Tally } from "./tally";

/** What a builder made of one part of a file, as data that can cross threads. */
export interface Gathered extends Pick<Tally, "texts" | "counts"> {
  cells: Cells;
  ofValues?: {
    gaps: number;
    firstRows: number[];
    /** By the name of each rival that read every value. */
    disputes: Map<string, string | undefined>;
    remarks: Remarks;
  };
}

/** Gathers a column as codes for its different texts. */
export class TextBuilder {
  codes: Int32Array = new Int32Array();
  readonly tally = new Tally();

  reserve(rows: number, pool?: ThreadPool): void {
    this.codes = grown(this.codes, rows, pool);
  }

  add(rows: string[][], column: number, firstRow: number): void {
    const { codes, tally } = this;
    for (let index = 0; index < rows.length; index++) codes[firstRow + index] = tally.add(rows[index][column]);
  }

  gathered(rows: number): Gathered {
    return { cells: this.codes.subarray(0, rows), texts: this.tally.texts, counts: this.tally.counts };
  }

  canAbsorb(): boolean {
    return true;
  }

  absorb({ cells, texts, counts }: Gathered, firstRow: number): void {
    const { codes, tally } = this;
    const codeOf = texts.map((text, number) => tally.add(text, counts[number]));
    for (let index = 0; index < cells.length; index++) codes[firstRow + index] = codeOf[cells[index]];
  }
}

/** Gathers a column as numbers in one spelling, with the evidence needed to tell whether that spelling was right. */
export class ValueBuilder {
  values: Float64Array = new Float64Array();
  /** How many cells gave no value. */
  gaps = 0;
  /** The texts of those cells, up to a limit, and the row on which each first came. */
  readonly tally = new Tally();
  readonly firstRows: number[] = [];
  /** Other spellings that have read every value so far, each with a cell that it reads differently, if any. */
  rivals: { spelling: Spelling; disputed?: string }[];

  constructor(
    readonly spelling: Spelling,
    rivals: Spelling[],
  ) {
    this.rivals = rivals.map((rival) => ({ spelling: rival, disputed: undefined }));
  }

  reserve(rows: number, pool?: ThreadPool): void {
    this.values = grown(this.values, rows, pool);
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

  gathered(rows: number): Gathered {
    const { tally, gaps, firstRows } = this;
    const disputes = new Map(this.rivals.map(({ spelling, disputed }) => [spelling.name, disputed]));
    const ofValues = { gaps, firstRows, disputes, remarks: this.spelling.remarks };
    return { cells: this.values.subarray(0, rows), texts: tally.texts, counts: tally.counts, ofValues };
  }

  /** The tally stops at the very cell that fills it, which only reading in order can find. */
  canAbsorb({ texts }: Gathered): boolean {
    return this.tally.texts.length + texts.length <= MOST_STRAY_TEXTS;
  }

  absorb({ cells, texts, counts, ofValues }: Gathered, firstRow: number): void {
    const { gaps, firstRows, disputes, remarks } = ofValues!;
    this.values.set(cells, firstRow);
    this.gaps += gaps;
    texts.forEach((text, at) => (this.firstRows[this.tally.add(text, counts[at])] ??= firstRow + firstRows[at]));
    this.rivals = this.rivals.filter(({ spelling }) => disputes.has(spelling.name));
    for (const rival of this.rivals) rival.disputed ??= disputes.get(rival.spelling.name);
    addRemarks(this.spelling.remarks, remarks);
  }

  private addGap(cell: string, row: number): void {
    this.gaps++;
    if (this.tally.texts.length <= MOST_STRAY_TEXTS) this.firstRows[this.tally.add(cell.trim())] ??= row;
  }

  private testRivals(cell: string, value: number): void {
    for (let index = this.rivals.length - 1; index >= 0; index--) {
      const rival = this.rivals[index];
      if (this.spelling instanceof DateSpelling && this.spelling.agreesWith(rival.spelling, cell)) continue;
      const other = rival.spelling.parse(cell);
      if (other === value) continue;
      if (other === other) rival.disputed ??= cell.trim();
      else this.rivals.splice(index, 1);
    }
  }
}

function grown<Values extends Cells>(old: Values, rows: number, pool?: ThreadPool): Values {
  const larger = allocateLike(old, rows, pool);
  larger.set(old);
  return larger;
}

/** The first rows of an array. It is copied only if that frees much, and a shared one stays shared. */
export function trimmed<Values extends Cells>(values: Values, rows: number): Values {
  return (rows < 0.8 * values.length && !isShared(values) ? values.slice(0, rows) : values.subarray(0, rows)) as Values;
}
