import type { Column } from "./table";

/** Work that pauses between blocks of rows. */
export type Pausing<Result> = Generator<undefined, Result, void>;

const BLOCK = 1 << 17;

export function* inBlocks(count: number, work: (start: number, end: number) => void): Pausing<void> {
  for (let start = 0; start < count; start += BLOCK) {
    work(start, Math.min(count, start + BLOCK));
    yield;
  }
}

/** How many different values a column has, not counting missing. */
export function* countDistinct(column: Column): Pausing<number> {
  if (column.type === "category") return column.levels.length;
  const { values } = column;
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  // A hash table of rows, counted from 1. A Set stops at 16 million entries, and a sort cannot pause.
  const shift = Math.clz32(Math.ceil(1.5 * values.length) | 1);
  const slots = new Int32Array(2 ** (32 - shift));
  let distinct = 0;
  yield* inBlocks(values.length, (start, end) => {
    for (let row = start; row < end; row++) {
      const value = values[row];
      if (value !== value) continue;
      const mixed = Math.imul(halves[2 * row], 0x85ebca6b) ^ halves[2 * row + 1];
      let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> shift;
      while (slots[slot] !== 0 && values[slots[slot] - 1] !== value) slot = (slot + 1) & (slots.length - 1);
      if (slots[slot] !== 0) continue;
      slots[slot] = row + 1;
      distinct++;
    }
  });
  return distinct;
}
