import { countOf } from "../../wording/format";
import type { Job } from "../../runtime/job";
import type { ReadNote } from "../../protocol/remedy";
import type { Input } from "../../model/saved/portable-tree";
import type { Reading, ScoringOptions } from "../../model/saved/reading";
import { quoted } from "../columns/category-column";
import type { TableFile } from "../table-file";
import type { Source } from "../source";
import { chooseReaders, type CellSample } from "./choose-readers";
import { RowValues } from "./row-values";
import { findColumns } from "../csv/find-columns";

const SAMPLE_ROWS = 10_000;
const SAMPLE_CELLS = 200_000;

/** What to read from a second file, and how the first was read. */
export interface ExpectedSchema {
  reading: Reading;
  inputs: Input[];
  target: string;
}

/** Reads a second file's rows as values, with the column types that were learned from the first. */
export class SchemaReader extends RowValues {
  /** @param sample The cells that the readers were chosen by. */
  private constructor(
    readonly file: TableFile,
    readonly sample: CellSample,
    private readonly openingNotes: ReadNote[],
    ...reading: ConstructorParameters<typeof RowValues>
  ) {
    super(...reading);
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
    const storedTypes = positions.map((position) => file.storedTypes?.[position]);
    const sample = { rows, delimiter, isOtherLocale, storedTypes };
    const readers = chooseReaders(inputs, sample, options, notes);
    return new SchemaReader(file, sample, notes, positions, inputs, readers, options);
  }

  /** A reader for another pass over the file, which has counted nothing yet. */
  restarted(): SchemaReader {
    return new SchemaReader(
      this.file,
      this.sample,
      this.openingNotes,
      this.positions,
      this.inputs,
      this.readers,
      this.options,
    );
  }

  /** Complete once every row has been read. */
  notes(): ReadNote[] {
    const notes = [...this.openingNotes];
    for (const [index, { count, line, text }] of this.unreadable) {
      const { name, type } = this.inputs[index];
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
