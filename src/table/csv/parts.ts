import type { TaskKind } from "../../runtime/thread-pool";
import type { ReadOptions } from "../../model/read-options";
import { TextBuilder, ValueBuilder, type ColumnChunk } from "../columns/builders";
import type { ColumnPlan } from "../columns/column-plan";
import { TableBuilder } from "../table-builder";
import type { CsvLayout } from "./csv-layout";
import { UNKNOWN_ROWS, type RowsAbove } from "../layout/row-sorter";
import type { LineRuns } from "../line-index";
import { streamInSlices } from "../../runtime/steps";
import { dataRows } from "../rows";
import type { ParallelPass } from "../table-file";
import type { ReadNote } from "../../protocol/remedy";
import { RowReader } from "./read-rows";
import type { Source } from "../source";
import { parsersFor, type CellParser, type Notation } from "../columns/cells/cell-parsers";
import { concatenate, readText } from "./text";

const LINE_FEED = 10;
const PART_BYTES = 1 << 20;
/** A part of a wide file needs enough rows to pay for a builder per column. */
const PART_BYTES_PER_COLUMN = 1 << 12;

interface Setup {
  encoding: string;
  layout: CsvLayout;
  options: ReadOptions;
  /** The parsers' names: the builder's own, then its alternatives'. A text column has none. */
  columns: { index: number; notation: Notation; parsers: CellParser["name"][] }[];
}

/** Whole lines. Each part but the first starts with the line feed that ended the one before. */
interface Part {
  bytes: Uint8Array;
  start: number;
  /** The share of the file before it. */
  done: number;
}

interface ReadPart {
  columns: ColumnChunk[];
  lines: LineRuns;
  lineEnds: number;
  above: RowsAbove;
}

/** Where to resume reading: a byte of the file, and the line that it is on. */
export interface FilePosition {
  start: number;
  line: number;
  above?: RowsAbove;
}

/** Reads a part as if it were a file. It gives nothing for one that is at all irregular, or was cut inside quotes. */
export const partReading: TaskKind<Setup, Part, ReadPart | undefined> = {
  name: "read",
  prepare({ encoding, layout, options, columns }) {
    const parsersByColumn = columns.map(({ notation, parsers }) => {
      const known = parsers.length > 0 ? parsersFor(options, notation) : [];
      return parsers.map((name) => known.find((parser) => parser.name === name)!);
    });
    return async ({ bytes, start }) => {
      const plans = parsersByColumn.map(([parser, ...alternatives], position) => ({
        index: columns[position].index,
        builder: parser ? new ValueBuilder(parser, alternatives) : new TextBuilder(),
      }));
      const reader =
        start === 0
          ? new RowReader(layout)
          : new RowReader({ ...layout, headerRow: 0, firstDataLine: 1 }, { line: 1, above: UNKNOWN_ROWS });
      const notes: ReadNote[] = [];
      const tableBuilder = new TableBuilder(plans);
      const text = readText({ size: bytes.length, stream: () => [bytes] }, encoding);
      try {
        await tableBuilder.addAll(dataRows(reader.read(text), layout.names.length, notes));
      } catch {
        return undefined;
      }
      const { rows, runs } = tableBuilder.index;
      const { above, mayHaveTotals } = reader.sorter;
      // Whether a row called Total is a sum depends on the whole file.
      if (notes.length > 0 || mayHaveTotals || rows === 0) return undefined;
      // The reader starts on line 1, and adds a line end of its own.
      return {
        columns: plans.map(({ builder }) => builder.toChunk(rows)),
        lines: runs,
        lineEnds: reader.line - 2,
        above,
      };
    };
  },
};

/** Whether a byte that looks like a line feed always is one. */
export function canBeCut(encoding: string): boolean {
  return !/^(utf-16|iso-2022)/.test(encoding);
}

/**
 * Reads a file on a pool, up to the first part with an irregular row. One thread reads on from the returned position,
 * so that notes and errors are the same for any number of threads.
 */
export async function readParts(
  source: Source,
  encoding: string,
  layout: CsvLayout,
  tableBuilder: TableBuilder<ColumnPlan>,
  { pool, options, partBytes, job, stage = "Reading" }: ParallelPass,
): Promise<FilePosition> {
  const columns = tableBuilder.plans.map(({ index, notation, builder }) => ({
    index,
    notation,
    parsers: builder instanceof TextBuilder ? [] : [builder, ...builder.alternatives].map(({ parser }) => parser.name),
  }));
  const tasks = pool.start(partReading, { encoding, options, layout, columns });
  const size = partBytes ?? Math.max(PART_BYTES, PART_BYTES_PER_COLUMN * layout.names.length);
  const pending: { end: number; result: Promise<ReadPart | undefined> }[] = [];
  let position: FilePosition = { start: 0, line: 1 };
  const takeOldest = async (): Promise<boolean> => {
    const { end, result } = pending.shift()!;
    const part = await result;
    if (!part || !tableBuilder.addChunks(part.columns, part.lines, position.line - 1, end / source.size)) return false;
    position = { start: end - 1, line: position.line + part.lineEnds - 1, above: part.above };
    return true;
  };
  try {
    for await (const part of streamInSlices(partsOf(source, size), stage, job)) {
      const result = tasks.run(part);
      // A failure is thrown when `takeOldest` awaits it, and must not count as unhandled before.
      result.catch(() => undefined);
      pending.push({ end: part.start + part.bytes.length, result });
      if (pending.length > 2 * pool.size && !(await takeOldest())) return position;
    }
    while (pending.length > 0 && (await takeOldest()));
    return position;
  } finally {
    tasks.stop();
  }
}

/** Stops at a stretch with no line feed, and leaves out whatever follows the last one. */
async function* partsOf(source: Source, size: number): AsyncGenerator<Part> {
  let held: Uint8Array[] = [];
  let [start, heldBytes] = [0, 0];
  const cut = (): Part | undefined => {
    const bytes = concatenate(...held);
    const end = bytes.lastIndexOf(LINE_FEED) + 1;
    if (end <= 1) return undefined;
    const part = { bytes: bytes.subarray(0, end), start, done: start / source.size };
    held = [bytes.slice(end - 1)];
    heldBytes = held[0].length;
    start += end - 1;
    return part;
  };
  for await (const chunk of source.stream()) {
    for (let from = 0; from < chunk.length; from += size) {
      held.push(chunk.subarray(from, from + size));
      if ((heldBytes += held.at(-1)!.length) < size) continue;
      const part = cut();
      if (!part) return;
      yield part;
    }
  }
  const last = cut();
  if (last) yield last;
}
