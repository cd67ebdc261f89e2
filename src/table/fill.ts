import { TextBuilder } from "./builders";
import type { ColumnPlan } from "./column-plan";
import { checkSize, LIMITS } from "./limits";
import { LineIndex } from "./line-index";
import type { Rows } from "./rows";

/** Projections from fewer cells than this are too rough to refuse a file on. */
const TELLING_CELLS = 1_000_000;
const TELLING_ROWS = 200_000;
const BATCH_ROWS = 8;
const BATCH_PIECES = 16;

/** Reads every row into these columns' builders. `knownRows` saves guessing how much room they need. */
export async function fill(plans: ColumnPlan[], batches: AsyncIterable<Rows>, knownRows?: number): Promise<LineIndex> {
  const index = new LineIndex();
  let room = 0;
  for await (const { rows, lines, done } of inFullBatches(batches)) {
    const firstRow = index.rows;
    index.add(lines);
    const expected = knownRows ?? index.rows / done;
    checkLimits(plans, index.rows, expected);
    if (index.rows > room) {
      // Memory that is reserved but never written costs nothing, while growing means a copy.
      const generous = Math.min(expected * (done < 1 ? 1.15 : 1), LIMITS.cells / plans.length);
      room = Math.ceil(Math.max(index.rows, knownRows ?? generous));
      for (const { builder } of plans) builder.reserve(room);
    }
    for (const plan of plans) plan.builder.add(rows, plan.index, firstRow);
  }
  return index;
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

function checkLimits(plans: ColumnPlan[], rows: number, expectedRows: number): void {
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
