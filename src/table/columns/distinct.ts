import { inBlocks, type Steps } from "../../runtime/steps";
import type { Column } from "../table";

const CACHED_VALUES = 120_000;

/** How many different values a column has, not counting missing. */
export function* countDistinct(column: Column): Steps<number> {
  if (column.type === "category") return column.levels.length;
  const { values } = column;
  // Most columns fit a table that stays in the cache.
  return (
    (yield* countInTable(values, Math.min(values.length, CACHED_VALUES))) ??
    (yield* countInTable(values, values.length))!
  );
}

/** Gives up once past `most`. It is a hash table, since a Set stops at 16 million entries and a sort cannot pause. */
function* countInTable(values: Float64Array, most: number): Steps<number | undefined> {
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const shift = Math.clz32(Math.ceil(1.25 * most) | 1);
  const slots = new Float64Array(2 ** (32 - shift)).fill(NaN);
  let distinct = 0;
  yield* inBlocks(values.length, (start, end) => {
    for (let row = start; row < end && distinct <= most; row++) {
      const value = values[row];
      if (value !== value) continue;
      const mixed = Math.imul(halves[2 * row], 0x85ebca6b) ^ halves[2 * row + 1];
      let slot = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> shift;
      while (slots[slot] !== value && slots[slot] === slots[slot]) slot = (slot + 1) & (slots.length - 1);
      if (slots[slot] === value) continue;
      slots[slot] = value;
      distinct++;
    }
  });
  return distinct <= most ? distinct : undefined;
}
