import type { ThreadPool, TaskKind } from "../../runtime/thread-pool";
import type { ReadOptions } from "../../model/read-options";
import { TextBuilder, ValueBuilder, type Gathered } from "../columns/builders";
import type { ColumnPlan } from "../columns/column-plan";
import { Filling } from "./fill";
import type { Layout } from "./csv-layout";
import type { LineRuns } from "../line-index";
import type { Pace } from "../../runtime/pace";
import { RecordSplitter } from "./records";
import { isTotal, readRows, type Rows } from "./rows";
import type { Source } from "../source";
import { spellingsFor, type Spelling } from "../columns/cell-parsers";
import { concatenate, readText } from "./text";

const LINE_FEED = 10;
const PART_BYTES = 1 << 20;
/** A part of a wide file needs enough rows to pay for a builder per column. */
const PART_BYTES_PER_COLUMN = 1 << 12;

export interface PartOptions {
  encoding: string;
  layout: Layout;
  options: ReadOptions;
  /** Overrides the size of parts. The table is the same at any value. */
  partBytes?: number;
}

interface Setup extends PartOptions {
  /** The spellings' names: the builder's own, then its rivals'. A text column has none. */
  columns: { index: number; askedType?: "number" | "date"; spellings: Spelling["name"][] }[];
}

/** Whole lines. Each part but the first starts with the line feed that ended the one before. */
interface Part {
  bytes: Uint8Array;
  start: number;
}

interface ReadPart {
  columns: Gathered[];
  lines: LineRuns;
  lineEnds: number;
}

/** Where reading goes on: a byte of the file, and the line that it is on. */
export interface Place {
  start: number;
  line: number;
}

/** Reads a part as if it were a file. It gives nothing for one that is at all irregular, or was cut inside quotes. */
export const partReading: TaskKind<Setup, Part, ReadPart | undefined> = {
  name: "read",
  prepare({ encoding, layout, options, columns }) {
    const spellingsByColumn = columns.map(({ askedType, spellings }) => {
      const known = spellings.length > 0 ? spellingsFor(options, askedType) : [];
      return spellings.map((name) => known.find((spelling) => spelling.name === name)!);
    });
    return async ({ bytes, start }) => {
      const plans = spellingsByColumn.map(([spelling, ...rivals], position) => ({
        index: columns[position].index,
        builder: spelling ? new ValueBuilder(spelling, rivals) : new TextBuilder(),
      }));
      const splitter = new RecordSplitter(layout.delimiter, start === 0 ? layout.firstDataLine : 1);
      const notes: Parameters<typeof readRows>[2] = [];
      const filling = new Filling(plans);
      const text = readText({ size: bytes.length, stream: () => [bytes] }, encoding);
      try {
        await filling.addAll(withoutTotals(readRows(text, layout, notes, splitter)));
      } catch {
        return undefined;
      }
      const { rows, runs } = filling.index;
      if (notes.length > 0 || rows === 0) return undefined;
      // The splitter starts on line 1, and adds a line end of its own.
      return { columns: plans.map(({ builder }) => builder.gathered(rows)), lines: runs, lineEnds: splitter.line - 2 };
    };
  },
};

/** Whether such a row is a sum depends on the whole file. */
async function* withoutTotals(batches: AsyncIterable<Rows>): AsyncGenerator<Rows> {
  for await (const batch of batches) {
    if (batch.rows.some(isTotal)) throw new Error("A row may be a total.");
    yield batch;
  }
}

/** Whether a byte that looks like a line feed always is one. */
export function canBeCut(encoding: string): boolean {
  return !/^(utf-16|iso-2022)/.test(encoding);
}

/**
 * Has a pool read a file for as long as its parts are plain. The ordinary reader takes over from the returned place, so
 * that every flaw is judged and worded in one way.
 */
export async function readParts(
  source: Source,
  pool: ThreadPool,
  plans: ColumnPlan[],
  filling: Filling,
  given: PartOptions,
  pace: Pace,
): Promise<Place> {
  const columns = plans.map(({ index, askedType, builder }) => ({
    index,
    askedType: askedType === "category" ? undefined : askedType,
    spellings: builder instanceof TextBuilder ? [] : [builder, ...builder.rivals].map(({ spelling }) => spelling.name),
  }));
  const tasks = pool.start(partReading, { ...given, layout: { ...given.layout, firstRows: [] }, columns });
  const { partBytes = Math.max(PART_BYTES, PART_BYTES_PER_COLUMN * given.layout.names.length) } = given;
  const reading: { end: number; result: Promise<ReadPart | undefined> }[] = [];
  let place: Place = { start: 0, line: 1 };
  const takeOldest = async (): Promise<boolean> => {
    const { end, result } = reading.shift()!;
    const part = await result;
    if (!part || !filling.addGathered(part.columns, part.lines, place.line - 1, end / source.size)) return false;
    place = { start: end - 1, line: place.line + part.lineEnds - 1 };
    await pace(end / source.size);
    return true;
  };
  try {
    for await (const part of partsOf(source, partBytes)) {
      const result = tasks.run(part);
      // Its failure is met when its turn comes.
      result.catch(() => undefined);
      reading.push({ end: part.start + part.bytes.length, result });
      if (reading.length > 2 * pool.size && !(await takeOldest())) return place;
    }
    while (reading.length > 0 && (await takeOldest()));
    return place;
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
    const part = { bytes: bytes.subarray(0, end), start };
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
