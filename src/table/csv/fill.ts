import type { ThreadPool } from "../../runtime/thread-pool";
import { TextBuilder, type Gathered } from "../columns/builders";
import type { ColumnPlan } from "../columns/column-plan";
import { checkSize, LIMITS } from "../limits";
import { LineIndex, type LineRuns } from "../line-index";
import type { Rows } from "./rows";

/** Projections from fewer cells than this are too rough to refuse a file on. */
const TELLING_CELLS = 1_000_000;
const TELLING_ROWS = 200_000;
const BATCH_ROWS = 8;
const BATCH_PIECES = 16;

type Target = Pick<ColumnPlan, "builder" | "index">;

/** Puts rows into some columns' builders, making room for them and holding the table to its limits. */
export class Filling {
  readonly index = new LineIndex();
  private room = 0;

  /** @param knownRows Saves guessing how much room the builders need. */
  constructor(
    private readonly plans: Target[],
    private readonly knownRows?: number,
    private readonly pool?: ThreadPool,
  ) {}

  async addAll(batches: AsyncIterable<Rows>): Promise<void> {
    const { index, plans } = this;
    for await (const { rows, lines, done } of inFullBatches(batches)) {
      const firstRow = index.rows;
      for (const line of lines) index.add(line, 1);
      this.makeRoom(done);
      for (const plan of plans) plan.builder.add(rows, plan.index, firstRow);
    }
  }

  /** Adds what another thread's builders gathered, unless that would differ from adding its rows. */
  addGathered(columns: Gathered[], runs: LineRuns, linesBefore: number, done: number): boolean {
    const { index, plans } = this;
    if (!plans.every(({ builder }, position) => builder.canAbsorb(columns[position]))) return false;
    const firstRow = index.rows;
    for (const { line, rows } of runs) index.add(linesBefore + line, rows);
    this.makeRoom(done);
    plans.forEach(({ builder }, position) => builder.absorb(columns[position], firstRow));
    return true;
  }

  private makeRoom(done: number): void {
    const { plans, knownRows } = this;
    const { rows } = this.index;
    const expected = knownRows ?? rows / done;
    checkLimits(plans, rows, expected);
    if (rows <= this.room) return;
    // Memory that is reserved but never written costs nothing, while growing means a copy.
    const generous = Math.min(expected * (done < 1 ? 1.15 : 1), LIMITS.cells / plans.length);
    this.room = Math.ceil(Math.max(rows, knownRows ?? generous));
    for (const { builder } of plans) builder.reserve(this.room, this.pool);
  }
}

/** A piece of a wide file has only a row or two, and visiting every column for so few would cost more than parsing. */
async function* inFullBatches(batches: AsyncIterable<Rows>): AsyncGenerator<Rows> {
  let held: Rows = { rows: [], lines: [], done: 0 };
  let pieces = 0;
  for await (const { rows, lines, done } of batches) {
    held = { rows: held.rows.concat(rows), lines: held.lines.concat(lines), done };
    if (held.rows.length === 0 || (held.rows.length < BATCH_ROWS && ++pieces < BATCH_PIECES)) continue;
    yield held;
    [held, pieces] = [{ rows: [], lines: [], done }, 0];
  }
  if (held.rows.length > 0) yield held;
}

function checkLimits(plans: Target[], rows: number, expectedRows: number): void {
  if (rows * plans.length >= TELLING_CELLS) checkSize(expectedRows * plans.length, LIMITS.cells, "cells", expectedRows);
  let [texts, characters] = [0, 0];
  for (const { builder } of plans) {
    if (!(builder instanceof TextBuilder)) continue;
    const { tally } = builder;
    // Only a column that has hardly repeated itself yet is sure to keep growing.
    const isTelling = rows >= TELLING_ROWS || tally.characters > LIMITS.textCharacters / 20;
    const growth = isTelling && tally.texts.length > 0.99 * rows ? expectedRows / rows : 1;
    texts += tally.texts.length * growth;
    characters += tally.characters * growth;
  }
  checkSize(texts, LIMITS.texts, "different texts", expectedRows);
  checkSize(characters, LIMITS.textCharacters, "characters of text", expectedRows);
}
