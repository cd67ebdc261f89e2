import type { Value } from "../../model/condition";
import { countOf } from "../../wording/format";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import type { Input } from "../../model/saved/portable-tree";
import type { Reading } from "../../model/saved/reading";
import { quoted } from "../columns/category-column";
import type { Source } from "../source";
import type { CellReader } from "./cell-reader";
import { chooseReaders } from "./choose-readers";
import { findTable, type FoundTable } from "./find-table";
import { rawRecords, type RawRecord } from "../csv/raw-records";

const EVIDENCE_ROWS = 10_000;
const EVIDENCE_CELLS = 200_000;

/** What to read from a second file, and how the first was read. */
export interface Expectation {
  reading: Reading;
  inputs: Input[];
  target: string;
}

/** How often something happened, and where first. */
export interface Occurrences {
  count: number;
  line: number;
  text: string;
}

export function countOccurrence<Key>(all: Map<Key, Occurrences>, key: Key, line: number, text: string): void {
  const known = all.get(key);
  if (known) known.count++;
  else all.set(key, { count: 1, line, text });
}

/** A second file, read as the first one was. */
export class Replay {
  private readonly unreadable = new Map<Input, Occurrences>();
  private readonly others = { count: 0, line: 0 };

  private constructor(
    readonly file: FoundTable,
    private readonly inputs: Input[],
    private readonly readers: CellReader[],
    private readonly openingNotes: ReadNote[],
  ) {}

  /** `options` override how this file is written. Throws `InputError` if it lacks one of the inputs. */
  static async open(source: Source, expected: Expectation, options: ReadOptions, job?: Job): Promise<Replay> {
    const { reading, inputs, target } = expected;
    const file = await findTable(source, { ...reading, columns: inputs }, target, options, job);
    const rows: string[][] = [];
    for await (const records of rawRecords(file)) {
      for (const { cells, isRow } of records) if (isRow) rows.push(file.positions.map((position) => cells[position]));
      if (rows.length >= Math.min(EVIDENCE_ROWS, EVIDENCE_CELLS / (inputs.length + 1))) break;
    }
    const { delimiter, names } = file.layout;
    const isOtherLocale = names.length > 1 && (delimiter === ";") !== (reading.delimiter === ";");
    const notes = file.layout.notes.filter(({ kind }) => kind === "title" || kind === "renamed");
    return new Replay(file, inputs, chooseReaders(inputs, { rows, delimiter, isOtherLocale }, options, notes), notes);
  }

  /** A value for each input; undefined if the record is not a row. Call it once a record, since it counts for the notes. */
  valuesOf({ cells, line, isRow }: RawRecord): Value[] | undefined {
    if (!isRow) {
      if (this.others.count++ === 0) this.others.line = line;
      return undefined;
    }
    return this.readers.map((read, index) => {
      const cell = cells[this.file.positions[index]];
      const value = read(cell);
      if (value === undefined) countOccurrence(this.unreadable, this.inputs[index], line, cell);
      return value ?? null;
    });
  }

  /** Complete once every record has been read. */
  notes(): ReadNote[] {
    const notes = [...this.openingNotes];
    for (const [{ name, type }, { count, line, text }] of this.unreadable) {
      const cells = countOf(count, `cell is not a ${type} and was`, `cells are not ${type}s and were`);
      const message = `In "${name}", ${cells} read as missing, starting with ${quoted(text.trim())} on line ${line}.`;
      notes.push({ kind: "stray", column: name, message });
    }
    if (this.others.count > 0) {
      const message =
        `No prediction was made for ${countOf(this.others.count, "line")}, starting with line ${this.others.line}: ` +
        "a comment, the header again, or too many cells. Put quotes around any cell that holds the delimiter.";
      notes.push({ kind: "ragged", message });
    }
    return notes;
  }
}
