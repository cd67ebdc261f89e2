import type { Cells } from "../../runtime/thread-pool";

/**
 * Divides a range in two by swapping the rows that lie on the wrong side. That moves a quarter of them at most, and
 * next to none when one child is small, but it does not keep their order.
 */
export class SwapPartitioner {
  /** How many pairs are swapped. */
  count = 0;
  /** Each pair's places, counted from `start`: before the middle, and after it. */
  readonly lows: Int32Array;
  readonly highs: Int32Array;
  private start = 0;

  constructor(rows: number) {
    [this.lows, this.highs] = [0, 1].map(() => new Int32Array((rows >> 1) + 1));
  }

  /** Takes a two-way split's `children` and `bounds` from the partitioner. */
  plan(children: Int32Array, bounds: number[]): void {
    const start = (this.start = bounds[0]);
    this.count = listMisplaced(children, 0, bounds[1] - start, 0, this.lows);
    listMisplaced(children, bounds[1] - start, bounds[2] - start, 1, this.highs);
  }

  reorder(cells: Cells): void {
    if (cells instanceof Int32Array) this.swapWholes(cells);
    else this.swapFloats(cells);
  }

  private swapWholes(cells: Int32Array): void {
    const { lows, highs, start, count } = this;
    for (let pair = 0; pair < count; pair++) {
      const low = (start + lows[pair]) | 0;
      const high = (start + highs[pair]) | 0;
      const cell = cells[low];
      cells[low] = cells[high];
      cells[high] = cell;
    }
  }

  /** The same again, because V8 compiles a loop for one type of array. */
  private swapFloats(cells: Float64Array): void {
    const { lows, highs, start, count } = this;
    for (let pair = 0; pair < count; pair++) {
      const low = (start + lows[pair]) | 0;
      const high = (start + highs[pair]) | 0;
      const cell = cells[low];
      cells[low] = cells[high];
      cells[high] = cell;
    }
  }
}

/** Every place is written, and kept only if its row belongs to the other child: an `if` here would often be mispredicted. */
function listMisplaced(children: Int32Array, from: number, to: number, child: number, misplaced: Int32Array): number {
  let count = 0;
  for (let i = from; i < to; i++) {
    misplaced[count] = i;
    count = (count + (children[i] ^ child)) | 0;
  }
  return count;
}
