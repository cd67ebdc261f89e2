import { deviation, mean, range } from "d3-array";
import { readBytes, type Source } from "../source";
import type { CsvLayout } from "./csv-layout";
import { countLineEnds } from "./records";

export const LINE_FEED = 10;
const BLOCKS = 128;
const BLOCK_BYTES = 1 << 16;
/** An estimate that lies this many standard errors from the limit settles which side of it a file is on. */
const SURE_ERRORS = 6;

/**
 * About how many rows a file has, without parsing it, if that is more than `most`. Blocks from all through it give an
 * estimate, and lines are counted only if that is too close to call. It cannot tell for cells that span lines.
 */
export async function rowsIfMoreThan(most: number, source: Source, layout: CsvLayout): Promise<number | undefined> {
  const { names, firstRows, headerRow, firstDataLine } = layout;
  if (source.size <= most * names.length || firstRows.some((row) => countLineEnds(row.join()) > 0)) return undefined;
  // A row has a byte for each column, and a blank line has up to two.
  const leastBytes = Math.max(names.length, 3);
  const stride = source.size / BLOCKS;
  const estimates = await Promise.all(
    range(BLOCKS).map(async (block) => {
      const start = Math.floor(block * stride);
      const bytes = await readBytes(source.slice(start, start + BLOCK_BYTES));
      return (new LineCounter(leastBytes, -Infinity).add(bytes) * source.size) / bytes.length;
    }),
  );
  // Even where all blocks agree, each count may be a line out.
  const error = Math.max(deviation(estimates)!, source.size / BLOCK_BYTES / 2) / Math.sqrt(BLOCKS);
  let lines = mean(estimates)!;
  if (Math.abs(lines - most) < SURE_ERRORS * error) {
    const counter = new LineCounter(leastBytes, -1);
    for await (const chunk of source.stream()) lines = counter.add(chunk);
  }
  const rows = Math.round(lines) - Math.max(headerRow, firstDataLine - 1);
  return rows > most ? rows : undefined;
}

class LineCounter {
  private lines = 0;

  /** @param lastEnd Where the line before ended, counted from the start of the next bytes. */
  constructor(
    private readonly leastBytes: number,
    private lastEnd: number,
  ) {}

  /** Returns how many lines that are long enough have ended so far. */
  add(bytes: Uint8Array): number {
    for (let end = bytes.indexOf(LINE_FEED); end >= 0; end = bytes.indexOf(LINE_FEED, end + 1)) {
      if (end - this.lastEnd >= this.leastBytes) this.lines++;
      this.lastEnd = end;
    }
    this.lastEnd -= bytes.length;
    return this.lines;
  }
}
