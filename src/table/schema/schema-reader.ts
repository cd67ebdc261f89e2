import type { Value } from "../../model/condition";
import { countOf } from "../../wording/format";
import type { Job } from "../../runtime/job";
import type { ReadError, ReadNote } from "../../protocol/remedy";
import type { Input } from "../../model/saved/portable-tree";
import type { Reading, ScoringOptions } from "../../model/saved/reading";
import { quoted } from "../columns/category-column";
import type { FileRow } from "../rows";
import type { TableFile } from "../table-file";
import type { Source } from "../source";
import type { CellReader } from "../columns/cells/cell-reader";
import { chooseReaders } from "./choose-readers";
import { isMost, mostlyUnreadable } from "./faults";
import { PercentCheck } from "./percent-check";
import { findColumns } from "../csv/find-columns";

const SAMPLE_ROWS = 10_000;
const SAMPLE_CELLS = 200_000;

/** What to read from a second file, and how the first was read. */
export interface ExpectedSchema {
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

/** Reads a second file's rows as values, with the column types that were learned from the first. */
export class SchemaReader {
  private readonly unreadable = new Map<Input, Occurrences>();
  private readonly malformed = { count: 0, line: 0 };
  /** For each input, how many cells were not missing. */
  private readonly filled: number[];
  private rows = 0;
  private readonly percentChecks: (PercentCheck | undefined)[];

  private constructor(
    readonly file: TableFile,
    private readonly positions: number[],
    private readonly inputs: Input[],
    private readonly readers: CellReader[],
    private readonly openingNotes: ReadNote[],
    private readonly options: ScoringOptions,
  ) {
    this.filled = inputs.map(() => 0);
    this.percentChecks = inputs.map((input) => (options.percent ? undefined : PercentCheck.of(input)));
  }

  /** `options` override how this file is written. Throws `InputError` if it lacks one of the inputs. */
  static async open(
    source: Source,
    expected: ExpectedSchema,
    options: ScoringOptions,
    job?: Job,
  ): Promise<SchemaReader> {
    const { reading, inputs, target } = expected;
    const { file, positions } = await findColumns(source, { ...reading, columns: inputs }, target, options, job);
    const rows: string[][] = [];
    for await (const batch of file.rows()) {
      for (const { cells, kind } of batch.rows)
        if (kind !== "malformed") rows.push(positions.map((position) => cells[position]));
      if (rows.length >= Math.min(SAMPLE_ROWS, SAMPLE_CELLS / (inputs.length + 1))) break;
    }
    const { delimiter } = file.dialect;
    const isOtherLocale = file.names.length > 1 && (delimiter === ";") !== (reading.delimiter === ";");
    const notes = file.notes.filter(({ kind }) => kind === "title" || kind === "renamed" || kind === "sheet");
    return new SchemaReader(
      file,
      positions,
      inputs,
      chooseReaders(
        inputs,
        { rows, delimiter, isOtherLocale, storedTypes: positions.map((position) => file.storedTypes?.[position]) },
        options,
        notes,
      ),
      notes,
      options,
    );
  }

  /** A reader for another pass over the file, which has counted nothing yet. */
  restarted(): SchemaReader {
    return new SchemaReader(this.file, this.positions, this.inputs, this.readers, this.openingNotes, this.options);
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
      if (value === undefined) countOccurrence(this.unreadable, this.inputs[index], line, cell);
      else this.percentChecks[index]?.add(cell, value as number);
      return value ?? null;
    });
  }

  /** Why the rows read so far cannot be trusted, if some column is mostly unreadable or may hold fractions. */
  get fault(): ReadError | undefined {
    for (const [input, { count, text }] of this.unreadable) {
      const filled = this.filled[this.inputs.indexOf(input)];
      if (isMost(count, filled) || count > this.rows / 2) return mostlyUnreadable(input, count, filled, text);
    }
    return this.percentChecks.find((check) => check?.fault)?.fault;
  }

  /** Complete once every row has been read. */
  notes(): ReadNote[] {
    const notes = [...this.openingNotes];
    for (const [{ name, type }, { count, line, text }] of this.unreadable) {
      const cells = countOf(count, `cell is not a ${type} and was`, `cells are not ${type}s and were`);
      const message = `In "${name}", ${cells} read as missing, starting with ${quoted(text.trim())} on ${this.file.unit} ${line}.`;
      notes.push({ kind: "stray", column: name, message });
    }
    if (this.malformed.count > 0) {
      const message =
        `No prediction was made for ${countOf(this.malformed.count, this.file.unit)}, starting with ${this.file.unit} ${this.malformed.line}: ` +
        "a comment, a rule, the header again, a second table, or too many cells. Put quotes around any cell that holds the delimiter.";
      notes.push({ kind: "ragged", message });
    }
    return notes;
  }
}
