import type { ThreadPool } from "../../runtime/thread-pool";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import type { ColumnPlan } from "../columns/column-plan";
import { Filling } from "./fill";
import type { Layout } from "./csv-layout";
import type { LineIndex } from "../line-index";
import { paceOf } from "../../runtime/pace";
import { canBeCut, readParts, type PartOptions } from "./parts";
import { RecordSplitter } from "./records";
import { readRows } from "./rows";
import { sampleRows } from "../sample";
import type { Source } from "../source";
import { readText, type TextPiece } from "./text";

export interface Help extends Pick<PartOptions, "partBytes"> {
  pool?: ThreadPool;
}

export interface Reading extends Help {
  source: Source;
  encoding: string;
  options: ReadOptions;
  job?: Job;
}

/** One pass over a file's rows. */
interface Pass {
  layout: Layout;
  stage: string;
  /** Gains the notes on irregular rows. */
  notes: ReadNote[];
  knownRows?: number;
  sampledFrom?: number;
}

/** The file's text from the byte at `start`, with the progress of the whole file. */
export async function* textOf(
  { source, encoding, job }: Reading,
  stage: string,
  start: number = 0,
): AsyncGenerator<TextPiece> {
  const pace = paceOf(job, stage);
  const before = start && start / source.size;
  job?.onProgress?.(stage, before);
  for await (const piece of readText(source.slice(start), encoding)) {
    const done = 1 - (1 - before) * (1 - piece.done);
    await pace(done);
    yield { text: piece.text, done };
  }
}

export async function countRows(reading: Reading, layout: Layout): Promise<number> {
  let count = 0;
  for await (const { rows } of readRows(textOf(reading, "Counting rows"), layout, [])) count += rows.length;
  return count;
}

/** Reads every row, or every row of the sample, into these columns' builders. */
export async function readInto(plans: ColumnPlan[], reading: Reading, pass: Pass): Promise<LineIndex> {
  const { source, encoding, options, job, pool, partBytes } = reading;
  const { layout, stage, notes, knownRows, sampledFrom } = pass;
  const filling = new Filling(plans, knownRows, pool);
  const { start, line } =
    pool && !sampledFrom && canBeCut(encoding)
      ? await readParts(source, pool, plans, filling, { encoding, layout, options, partBytes }, paceOf(job, stage))
      : { start: 0, line: 1 };
  const splitter = new RecordSplitter(layout.delimiter, layout.firstDataLine, line);
  const rest = readRows(textOf(reading, stage, start), layout, notes, splitter, filling.index.rows);
  await filling.addAll(sampledFrom ? sampleRows(rest, options.sample!, sampledFrom, options.sampleSeed ?? 0) : rest);
  return filling.index;
}
