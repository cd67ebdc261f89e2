import { bisectRight } from "d3-array";

/** The line on which each row starts. It stores only the rows that do not follow on from the line before. */
export class LineIndex {
  rows = 0;
  private readonly jumpRows: number[] = [];
  private readonly jumpLines: number[] = [];
  private expected = 0;

  add(lines: number[]): void {
    for (const line of lines) {
      if (line !== this.expected) {
        this.jumpRows.push(this.rows);
        this.jumpLines.push(line);
      }
      this.expected = line + 1;
      this.rows++;
    }
  }

  lineOf(row: number): number {
    const jump = bisectRight(this.jumpRows, row) - 1;
    return this.jumpLines[jump] + row - this.jumpRows[jump];
  }
}
