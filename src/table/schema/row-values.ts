import type { Value } from "../../model/condition";
import type { Input } from "../../model/saved/portable-tree";
import type { ScoringOptions } from "../../model/saved/reading";
import type { ReadError } from "../../protocol/remedy";
import type { CellReader } from "../columns/cells/cell-reader";
import type { FileRow } from "../rows";
import { isMost, mostlyUnreadable } from "./faults";
import { PercentCheck, type PercentCounts } from "./percent-check";

/** How often something happened, and where first. */
export interface Occurrences {
  count: number;
  line: number;
  text: string;
}

export function countOccurrence<Key>(
  all: Map<Key, Occurrences>,
  key: Key,
  line: number,
  text: string,
  count: number = 1,
): void {
  const known = all.get(key);
  if (known) known.count += count;
  else all.set(key, { count, line, text });
}

/** What `RowValues` has counted, as plain data that can cross threads. */
export interface ValueCounts {
  unreadable: Map<number, Occurrences>;
  filled: number[];
  rows: number;
  percents: (PercentCounts | undefined)[];
}

/** Reads rows as a value for each input, and counts what is amiss. */
export class RowValues {
  /** By an input's index. */
  protected readonly unreadable = new Map<number, Occurrences>();
  protected readonly malformed = { count: 0, line: 0 };
  /** For each input, how many cells were not missing. */
  private readonly filled: number[];
  private rows = 0;
  private readonly percentChecks: (PercentCheck | undefined)[];

  constructor(
    readonly positions: number[],
    protected readonly inputs: Input[],
    protected readonly readers: CellReader[],
    protected readonly options: ScoringOptions,
  ) {
    this.filled = inputs.map(() => 0);
    this.percentChecks = inputs.map((input) => (options.percent ? undefined : PercentCheck.of(input)));
  }

  /** A value for each input; undefined for a malformed row. Call it once for each row, since it counts for the notes. */
  valuesOf({ cells, line, kind }: FileRow): Value[] | undefined {
    if (kind === "malformed") {
      if (this.malformed.count++ === 0) this.malformed.line = line;
      return undefined;
    }
    this.rows++;
    return this.readers.map((read, index) => {
      const cell = cells[this.positions[index]];
      const value = read(cell);
      if (value === null) return null;
      this.filled[index]++;
      if (value === undefined) countOccurrence(this.unreadable, index, line, cell);
      else this.percentChecks[index]?.add(cell, value as number);
      return value ?? null;
    });
  }

  /** Why the rows read so far cannot be trusted, if some column is mostly unreadable or may hold fractions. */
  get fault(): ReadError | undefined {
    for (const [index, { count, text }] of this.unreadable) {
      const filled = this.filled[index];
      if (isMost(count, filled) || count > this.rows / 2)
        return mostlyUnreadable(this.inputs[index], count, filled, text);
    }
    return this.percentChecks.find((check) => check?.fault)?.fault;
  }

  get counts(): ValueCounts {
    const { unreadable, filled, rows, percentChecks } = this;
    return { unreadable, filled, rows, percents: percentChecks.map((check) => check?.counts) };
  }

  /** Takes in the counts of later rows, none of them malformed, whose lines were numbered from after `linesBefore`. */
  add({ unreadable, filled, rows, percents }: ValueCounts, linesBefore: number): void {
    for (const [index, { count, line, text }] of unreadable)
      countOccurrence(this.unreadable, index, linesBefore + line, text, count);
    filled.forEach((count, index) => (this.filled[index] += count));
    this.rows += rows;
    this.percentChecks.forEach((check, index) => check?.addCounts(percents[index]!));
  }
}
