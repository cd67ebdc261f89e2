import { allocate, type ThreadPool } from "../../runtime/thread-pool";

export const LANES = 4;
/** A code below this is safe in any lane. So is one whose low byte is below `SAFE_LOW_BYTES`. */
export const SAFE_CODES = 0x7ff0;
export const SAFE_LOW_BYTES = 0xf0;

/**
 * Four columns' 16-bit codes, side by side: a row's code in a lane is `codes[LANES * row + lane]`. `cells` is the same
 * memory as floats, so that one move carries all four. Unsafe codes could form a NaN, whose bits a copy may change.
 */
export interface Pack {
  cells: Float64Array;
  codes: Uint16Array;
}

export function newPack(rows: number, pool?: ThreadPool): Pack {
  const cells = allocate<Float64Array>(Float64Array, rows, pool);
  return { cells, codes: new Uint16Array(cells.buffer, cells.byteOffset, LANES * rows) };
}
