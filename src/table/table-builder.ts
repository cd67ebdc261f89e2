import type { ThreadPool } from "../runtime/thread-pool";
import { TextBuilder, type ColumnChunk } from "./columns/builders";
import type { ColumnPlan } from "./columns/column-plan";
import { checkSize, LIMITS } from "./limits";
import { LineIndex, type LineRuns } from "./line-index";
import type { ColumnBatch, FileRow, RowBatch } from "./rows";

/** Projections from fewer cells than this are too rough to refuse a file on. */
const CELLS_TO_PROJECT = 1_000_000;
const ROWS_TO_PROJECT = 200_000;
const BATCH_ROWS = 8;
const BATCH_PIECES = 16;

type ColumnSlot = Pick<ColumnPlan, "builder" | "index">;

/** Puts rows into some columns' builders, growing them as needed and refusing a table past the limits. */
export class TableBuilder<Plan extends ColumnSlot = ColumnSlot> {
  readonly index = new LineIndex();
  private capacity = 0;

  /** @param knownRows Saves guessing how much memory the builders need. */
  constructor(
    readonly plans: Plan[],
    private readonly knownRows?: number,
    private readonly pool?: ThreadPool | boolean,
  ) {}

  async addAll(batches: AsyncIterable<RowBatch>): Promise<void> {
    const { index, plans } = this;
    for await (const { rows, done } of inFullBatches(batches)) {
      const firstRow = index.rows;
      const cells = new Array<string[]>(rows.length);
      for (let at = 0; at < rows.length; at++) {
        index.add(rows[at].line, 1);
        cells[at] = rows[at].cells;
      }
      this.reserve(done);
      for (const plan of plans) plan.builder.add(cells, plan.index, firstRow);
    }
  }

  /** @param isKept Asked about each row in turn, if only some are wanted. */
  async addColumns(batches: AsyncIterable<ColumnBatch>, isKept?: () => boolean): Promise<void> {
    const { index, plans } = this;
    for await (const { firstLine, rows, columns, done } of batches) {
      const firstRow = index.rows;
      const all = new Int32Array(rows).map((_, row) => row);
      const kept = isKept ? all.filter(isKept) : all;
      if (isKept) for (const row of kept) index.add(firstLine + row, 1);
      else index.add(firstLine, rows);
      this.reserve(done);
      plans.forEach(({ builder }, position) => builder.addStored(columns[position], kept, firstRow));
    }
  }

  /** Appends the columns that another thread built. Returns false if the result would differ from adding their rows. */
  addChunks(columns: ColumnChunk[], runs: LineRuns, linesBefore: number, done: number): boolean {
    const { index, plans } = this;
    if (!plans.every(({ builder }, position) => builder.canAppend(columns[position]))) return false;
    const firstRow = index.rows;
    for (const { line, rows } of runs) index.add(linesBefore + line, rows);
    this.reserve(done);
    plans.forEach(({ builder }, position) => builder.append(columns[position], firstRow));
    return true;
  }

  private reserve(done: number): void {
    const { plans, knownRows } = this;
    const { rows } = this.index;
    const expected = knownRows ?? rows / done;
    checkLimits(plans, rows, expected);
    if (rows <= this.capacity) return;
    // Memory that is reserved but never written costs nothing, while growing means a copy.
    const generous = Math.min(expected * (done < 1 ? 1.15 : 1), LIMITS.cells / plans.length);
    this.capacity = Math.ceil(Math.max(rows, knownRows ?? generous));
    for (const { builder } of plans) builder.reserve(this.capacity, this.pool);
  }
}

/** A piece of a wide file has only a row or two, and visiting every column for so few would cost more than parsing. */
async function* inFullBatches(batches: AsyncIterable<RowBatch>): AsyncGenerator<RowBatch> {
  let held: FileRow[] = [];
  let [pieces, done] = [0, 0];
  for await (const batch of batches) {
    [held, done] = [held.length > 0 ? held.concat(batch.rows) : batch.rows, batch.done];
    if (held.length === 0 || (held.length < BATCH_ROWS && ++pieces < BATCH_PIECES)) continue;
    yield { rows: held, done };
    [held, pieces] = [[], 0];
  }
  if (held.length > 0) yield { rows: held, done };
}

function checkLimits(plans: ColumnSlot[], rows: number, expectedRows: number): void {
  if (rows * plans.length >= CELLS_TO_PROJECT)
    checkSize(expectedRows * plans.length, LIMITS.cells, "cells", expectedRows);
  let [texts, characters] = [0, 0];
  for (const { builder } of plans) {
    if (!(builder instanceof TextBuilder)) continue;
    const { tally } = builder;
    // Only a column that has hardly repeated itself yet is sure to keep growing.
    const canProject = rows >= ROWS_TO_PROJECT || tally.characters > LIMITS.textCharacters / 20;
    const growth = canProject && tally.texts.length > 0.99 * rows ? expectedRows / rows : 1;
    texts += tally.texts.length * growth;
    characters += tally.characters * growth;
  }
  checkSize(texts, LIMITS.texts, "different texts", expectedRows);
  checkSize(characters, LIMITS.textCharacters, "characters of text", expectedRows);
}
