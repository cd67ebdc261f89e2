import type { Value } from "../../model/condition";
import type { Input } from "../../model/saved/portable-tree";
import { foldCase } from "../../model/saved/categories";
import type { ReadError, ReadNote } from "../../protocol/remedy";
import { quoted } from "../../table/columns/category-column";
import { isMost, mostlyUnseen } from "../../table/schema/faults";
import { countOccurrence, type Occurrences } from "../../table/schema/schema-reader";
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

/** Routes rows, and counts those whose category a split never met. */
export class UnseenCategories {
  private readonly met = new Map<Input, Occurrences>();
  private readonly counts: Counts[];
  private readonly countsAt: (Counts | undefined)[];

  constructor(
    private readonly router: Router,
    private readonly inputs: Input[],
    private readonly unseenWay: string,
  ) {
    this.countsAt = inputs.map(({ levels }, position) =>
      levels.length > 0
        ? { position, known: new Set(levels), filled: 0, unknown: 0, asked: 0, askedLine: -1, unseenLine: -1 }
        : undefined,
    );
    this.counts = this.countsAt.filter((counts) => counts !== undefined);
  }

  route(values: Value[], line: number): number {
    for (const counts of this.counts) {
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
      countOccurrence(this.met, this.inputs[position], line, values[position] as string);
    });
  }

  /** A tree may name few of a column's many categories, so most rows that were asked must be unseen too. */
  get fault(): ReadError | undefined {
    const found = this.counts.find(({ position, filled, unknown, asked }) => {
      return isMost(unknown, filled) && (this.met.get(this.inputs[position])?.count ?? 0) > asked / 2;
    });
    return found && mostlyUnseen(this.inputs[found.position], found.unknown, found.filled, found.example!);
  }

  notes(): ReadNote[] {
    return [...this.met].map(([{ name, levels }, { count, line, text }]) => {
      const alike = levels.find((level) => level !== text && foldCase(level) === foldCase(text));
      const message =
        `In "${name}", ${countOf(count, "row has", "rows have")} an unseen category, starting with ${quoted(text)} on ` +
        `line ${line}. A split sends categories that it never met ${this.unseenWay}.` +
        (alike === undefined ? "" : ` If ${quoted(alike)} is meant, spell it with the same letter case.`);
      return { kind: "unseen", column: name, message };
    });
  }
}
