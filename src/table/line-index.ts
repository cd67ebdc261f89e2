import { bisectRight } from "d3-array";

/** Stretches of rows on consecutive lines. */
export type LineRuns = { line: number; rows: number }[];

/** The line on which each row starts. It stores only the rows that do not follow on from the line before. */
export class LineIndex {
  rows = 0;
  private readonly jumpRows: number[] = [];
  private readonly jumpLines: number[] = [];
  private expected = 0;

  get runs(): LineRuns {
    const { jumpRows } = this;
    return this.jumpLines.map((line, jump) => ({ line, rows: (jumpRows[jump + 1] ?? this.rows) - jumpRows[jump] }));
  }

  add(line: number, rows: number): void {
    if (line !== this.expected) {
      this.jumpRows.push(this.rows);
      this.jumpLines.push(line);
    }
    this.expected = line + rows;
    this.rows += rows;
  }

  lineOf(row: number): number {
    const jump = bisectRight(this.jumpRows, row) - 1;
    return this.jumpLines[jump] + row - this.jumpRows[jump];
  }
}
