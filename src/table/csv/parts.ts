import { streamInSlices } from "../../runtime/steps";
import type { TaskKind, ThreadPool } from "../../runtime/thread-pool";
import { UNKNOWN_ROWS, type RowsAbove } from "../layout/row-sorter";
import type { Pass, RowBatch } from "../rows";
import { readBytes, type FileAddress, type Source } from "../source";
import { LINE_FEED } from "./count-lines";
import type { CsvLayout } from "./csv-layout";
import { RowReader } from "./read-rows";
import { readText } from "./text";

/** A smaller file is done before other threads have started and warmed up. */
export const LEAST_PARALLEL_BYTES = 6_000_000;
const PART_BYTES = 1 << 20;
/** A part of a wide file needs enough rows to pay for a builder per column. */
const PART_BYTES_PER_COLUMN = 1 << 12;
const PROBE_BYTES = 1 << 12;

export interface ParallelPass extends Pass {
  pool: ThreadPool;
  /** Overrides how many bytes each task gets. The result is the same at any value. */
  partBytes?: number;
}

export type ParallelOptions = Partial<Pick<ParallelPass, "pool" | "partBytes">>;

/** What a thread needs to know to read a part. */
export interface PartFormat {
  encoding: string;
  layout: CsvLayout;
}

/** Whole lines. Each part but the first starts with the line feed that ended the one before. */
export interface Part<Content = Uint8Array> {
  /** A thread of the pool reads an address before the part's task begins. */
  content: Content;
  start: number;
  /** What was made of the parts that start before this byte has been used, so its memory is free. */
  usedUpTo: number;
}

export type SentPart = Part<Uint8Array | FileAddress>;

/** What was made of a part. Undefined for one that is at all irregular, or was cut inside quotes. */
export type ReadPart<Value> = { value: Value; lineEnds: number; above: RowsAbove } | undefined;

/** Where to resume reading: a byte of the file, and the line that it is on. */
interface FilePosition {
  start: number;
  line: number;
  above?: RowsAbove;
}

/** Reads a part as if it were a file, and gives its rows to `use`. */
export async function readPart<Value>(
  { content, start }: Part,
  { encoding, layout }: PartFormat,
  withText: boolean,
  use: (batches: AsyncIterable<RowBatch>) => Promise<Value>,
): Promise<ReadPart<Value>> {
  const reader =
    start === 0
      ? new RowReader(layout, undefined, withText)
      : new RowReader({ ...layout, headerRow: 0, firstDataLine: 1 }, { line: 1, above: UNKNOWN_ROWS }, withText);
  let [hasData, hasFlaw] = [false, false];
  async function* watched(): AsyncGenerator<RowBatch> {
    for await (const batch of reader.read(readText({ size: content.length, stream: () => [content] }, encoding))) {
      hasData ||= batch.rows.some(({ kind }) => kind === "data");
      hasFlaw ||= batch.rows.some(({ flaw }) => flaw !== undefined);
      yield batch;
    }
  }
  try {
    const value = await use(watched());
    const { above, mayHaveTotals } = reader.sorter;
    // Whether a row called Total is a sum depends on the whole file.
    if (hasFlaw || mayHaveTotals || !hasData) return undefined;
    // The reader starts on line 1, and adds a line end of its own.
    return { value, lineEnds: reader.line - 2, above };
  } catch {
    return undefined;
  }
}

/** Whether a byte that looks like a line feed always is one. */
export function canBeCut(encoding: string): boolean {
  return !/^(utf-16|iso-2022)/.test(encoding);
}

/**
 * One pass over a text file: on a pool up to the first part with an irregular row, and on this thread from there, so
 * that notes and errors are the same for any number of threads.
 */
export class FileParts {
  private position: FilePosition = { start: 0, line: 1 };

  constructor(
    private readonly source: Source,
    readonly format: PartFormat,
  ) {}

  /** What `kind` makes of each part, in order. A part that the caller stops at is left for `rest`. */
  async *results<Setup, Value>(
    kind: TaskKind<Setup, Part, ReadPart<Value>>,
    setup: Setup,
    pass: ParallelPass,
  ): AsyncGenerator<{ value: Value; linesBefore: number; done: number }> {
    const { source, format } = this;
    const { pool, job, stage = "Reading" } = pass;
    const size = pass.partBytes ?? Math.max(PART_BYTES, PART_BYTES_PER_COLUMN * format.layout.names.length);
    // One part would keep just one thread busy.
    if (source.size <= size) return;
    const tasks = pool.start(kind as TaskKind<Setup, SentPart, ReadPart<Value>>, setup);
    const usedUpTo = (): number => this.position.start;
    async function* started(): AsyncGenerator<{ end: number; result: Promise<ReadPart<Value>> }> {
      const pending = [];
      for await (const { content, start, end } of streamInSlices(partsOf(source, size), stage, job)) {
        const result = tasks.run({ content, start, usedUpTo: usedUpTo() });
        // A failure is thrown when it is awaited, and must not count as unhandled before.
        result.catch(() => undefined);
        if (pending.push({ end, result }) > 2 * pool.size) yield pending.shift()!;
      }
      yield* pending;
    }
    try {
      for await (const { end, result } of started()) {
        const part = await result;
        if (!part) return;
        const { line } = this.position;
        yield { value: part.value, linesBefore: line - 1, done: end / source.size };
        this.position = { start: end - 1, line: line + part.lineEnds - 1, above: part.above };
      }
    } finally {
      tasks.stop();
    }
  }

  /** The rows after those that `results` has passed. */
  rest({ job, stage = "Reading", withText }: Pass): AsyncIterable<RowBatch> {
    const { start, ...from } = this.position;
    const text = readText(this.source.slice(start), this.format.encoding, start);
    return new RowReader(this.format.layout, from, withText).read(streamInSlices(text, stage, job));
  }
}

/** Stops at a stretch with no line feed, and leaves out whatever follows the last one. */
async function* partsOf(
  source: Source,
  size: number,
): AsyncGenerator<{ content: SentPart["content"]; start: number; end: number; done: number }> {
  for (let start = 0, end; (end = await endOfLastLine(source, start + 1, start + size)); start = end - 1) {
    const lines = source.slice(start, end);
    yield { content: lines.address ?? (await readBytes(lines)), start, end, done: start / source.size };
  }
}

/** Just past the last line feed between two bytes. It reads backwards, and little more than it must. */
async function endOfLastLine(source: Source, from: number, to: number): Promise<number | undefined> {
  for (let end = Math.min(to, source.size), length = PROBE_BYTES; end > from; end -= length, length *= 4) {
    const start = Math.max(from, end - length);
    const found = (await readBytes(source.slice(start, end))).lastIndexOf(LINE_FEED);
    if (found >= 0) return start + found + 1;
  }
  return undefined;
}
