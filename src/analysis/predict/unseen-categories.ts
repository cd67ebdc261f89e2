import type { Value } from "../../model/condition";
import type { Input } from "../../model/saved/portable-tree";
import { foldCase } from "../../model/saved/categories";
import type { ReadError, ReadNote } from "../../protocol/remedy";
import { quoted } from "../../table/columns/category-column";
import { isMost, mostlyUnseen } from "../../table/schema/faults";
import { countOccurrence, type Occurrences } from "../../table/schema/row-values";
import { countOf } from "../../wording/format";
import type { Router } from "./router";

/** What one category column has held so far. */
interface Counts {
  position: number;
  known: Set<Value>;
  filled: number;
  /** Cells with a category that the tree names nowhere. */
  unknown: number;
  example?: string;
  /** Rows that some split asked about the column. */
  asked: number;
  /** The last lines that were counted, since a row may meet the column at several splits. */
  askedLine: number;
  unseenLine: number;
}

/** What `UnseenCategories` has counted, as plain data that can cross threads. */
export interface UnseenCounts {
  /** By an input's position. */
  met: Map<number, Occurrences>;
  columns: Pick<Counts, "filled" | "unknown" | "example" | "asked">[];
}

/** Each part of a file is counted anew, and a column may have very many categories. */
const knownLevels = new WeakMap<string[], Set<Value>>();

function setOf(levels: string[]): Set<Value> {
  if (!knownLevels.has(levels)) knownLevels.set(levels, new Set(levels));
  return knownLevels.get(levels)!;
}

/** Routes rows, and counts those whose category a split never met. */
export class UnseenCategories {
  private readonly met = new Map<number, Occurrences>();
  private readonly columns: Counts[];
  private readonly countsAt: (Counts | undefined)[];

  constructor(
    private readonly router: Router,
    private readonly inputs: Input[],
    private readonly unseenWay: string,
  ) {
    this.countsAt = inputs.map(({ levels }, position) =>
      levels.length > 0
        ? { position, known: setOf(levels), filled: 0, unknown: 0, asked: 0, askedLine: -1, unseenLine: -1 }
        : undefined,
    );
    this.columns = this.countsAt.filter((counts) => counts !== undefined);
  }

  route(values: Value[], line: number): number {
    for (const counts of this.columns) {
      const value = values[counts.position];
      if (value === null) continue;
      counts.filled++;
      if (!counts.known.has(value) && counts.unknown++ === 0) counts.example = value as string;
    }
    return this.router(values, (position, isUnseen) => {
      const counts = this.countsAt[position]!;
      if (counts.askedLine !== line) counts.asked++;
      counts.askedLine = line;
      if (!isUnseen || counts.unseenLine === line) return;
      counts.unseenLine = line;
      countOccurrence(this.met, position, line, values[position] as string);
    });
  }

  get counts(): UnseenCounts {
    const columns = this.columns.map(({ filled, unknown, example, asked }) => ({ filled, unknown, example, asked }));
    return { met: this.met, columns };
  }

  /** Takes in the counts of later rows, whose lines were numbered from after `linesBefore`. */
  add({ met, columns }: UnseenCounts, linesBefore: number): void {
    for (const [position, { count, line, text }] of met)
      countOccurrence(this.met, position, linesBefore + line, text, count);
    this.columns.forEach((own, index) => {
      const { filled, unknown, example, asked } = columns[index];
      own.filled += filled;
      own.unknown += unknown;
      own.asked += asked;
      own.example ??= example;
    });
  }

  /** A tree may name few of a column's many categories, so most rows that were asked must be unseen too. */
  get fault(): ReadError | undefined {
    const found = this.columns.find(({ position, filled, unknown, asked }) => {
      return isMost(unknown, filled) && (this.met.get(position)?.count ?? 0) > asked / 2;
    });
    return found && mostlyUnseen(this.inputs[found.position], found.unknown, found.filled, found.example!);
  }

  notes(): ReadNote[] {
    return [...this.met].map(([position, { count, line, text }]) => {
      const { name, levels } = this.inputs[position];
      const alike = levels.find((level) => level !== text && foldCase(level) === foldCase(text));
      const message =
        `In "${name}", ${countOf(count, "row has", "rows have")} an unseen category, starting with ${quoted(text)} on ` +
        `line ${line}. A split sends categories that it never met ${this.unseenWay}.` +
        (alike === undefined ? "" : ` If ${quoted(alike)} is meant, spell it with the same letter case.`);
      return { kind: "unseen", column: name, message };
    });
  }
}
