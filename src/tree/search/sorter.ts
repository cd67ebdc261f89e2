const INSERTION_LIMIT = 24;
/** Keys that outgrow the processor's cache first go to a few buckets, since a bucket for each would miss it on every write. */
const UNCACHED = { keys: 50_000, buckets: 512 };

/**
 * Sorts ids by their keys, stably. Keys are spread over as many buckets as there are keys, so that most arrive in
 * place after one pass: several times faster than a comparison sort, and the built-in one cannot carry ids along.
 */
export class Sorter {
  keys = new Float64Array(0);
  ids = new Int32Array(0);
  private spareKeys = new Float64Array(0);
  private spareIds = new Int32Array(0);
  private buckets = new Int32Array(0);
  private starts = new Int32Array(0);

  /** Makes room in `keys` and `ids`, discarding what they held. */
  reserve(count: number): void {
    if (count <= this.keys.length) return;
    const size = Math.max(count, 2 * this.keys.length);
    this.keys = new Float64Array(size);
    this.ids = new Int32Array(size);
    this.spareKeys = new Float64Array(size);
    this.spareIds = new Int32Array(size);
    this.buckets = new Int32Array(size);
    this.starts = new Int32Array(size + 1);
  }

  /**
   * Returns some rows' values that are not missing, ascending, until the next sort. `ids` is left with the rows'
   * positions in that order, and those with missing values last.
   */
  sortRows(values: Float64Array, rows: Int32Array): Float64Array {
    this.reserve(rows.length);
    const present = this.loadRows(values, rows);
    this.sort(0, present);
    return this.keys.subarray(0, present);
  }

  /** Keys must be finite. */
  sort(from: number, to: number): void {
    if (to - from > INSERTION_LIMIT) {
      const crowded = [from, to];
      while (crowded.length > 0) {
        const end = crowded.pop()!;
        this.spread(crowded.pop()!, end, crowded);
      }
    }
    this.insertionSort(from, to);
  }

  private loadRows(values: Float64Array, rows: Int32Array): number {
    const { keys, ids } = this;
    let present = 0;
    for (let i = 0, missing = rows.length; i < rows.length; i++) {
      const value = values[rows[i]];
      if (value === value) {
        keys[present] = value;
        ids[present++] = i;
      } else ids[--missing] = i;
    }
    return present;
  }

  /** Orders a range by bucket, and lists the buckets that are too full to leave to the insertion sort. */
  private spread(from: number, to: number, crowded: number[]): void {
    const count = to - from;
    const low = extreme(this.keys, from, to, -1);
    const high = extreme(this.keys, from, to, 1);
    if (low === high) return;
    // Keys near the ends of the float range are brought nearer 1 first, or the scale would overflow or vanish.
    const unit = high - low > 1e290 ? 2 ** -100 : high - low < 1e-290 ? 2 ** 100 : 1;
    const origin = low * unit;
    const bucketCount = count > UNCACHED.keys ? UNCACHED.buckets : count;
    // Each loop has a function of its own, or V8 would compile this one again for each.
    this.starts.fill(0, 0, bucketCount + 1);
    this.countBuckets(from, to, unit, origin, (bucketCount - 0.5) / (high * unit - origin));
    this.placeBuckets(from, bucketCount, crowded);
    this.fillBuckets(from, to);
  }

  private countBuckets(from: number, to: number, unit: number, origin: number, scale: number): void {
    const { keys, ids, spareKeys, spareIds, buckets, starts } = this;
    for (let i = from; i < to; i++) {
      const bucket = ((keys[i] * unit - origin) * scale) | 0;
      buckets[i] = bucket;
      spareKeys[i] = keys[i];
      spareIds[i] = ids[i];
      starts[bucket]++;
    }
  }

  private placeBuckets(from: number, bucketCount: number, crowded: number[]): void {
    const { starts } = this;
    for (let bucket = 0, start = from; bucket < bucketCount; bucket++) {
      const size = starts[bucket];
      const end = start + size;
      if (size > INSERTION_LIMIT) crowded.push(start, end);
      starts[bucket] = start;
      start = end;
    }
  }

  private fillBuckets(from: number, to: number): void {
    const { keys, ids, spareKeys, spareIds, buckets, starts } = this;
    for (let i = from; i < to; i++) {
      const place = starts[buckets[i]]++;
      keys[place] = spareKeys[i];
      ids[place] = spareIds[i];
    }
  }

  private insertionSort(from: number, to: number): void {
    const { keys, ids } = this;
    for (let i = from + 1; i < to; i++) {
      const key = keys[i];
      if (keys[i - 1] <= key) continue;
      const id = ids[i];
      let place = i;
      do {
        keys[place] = keys[place - 1];
        ids[place] = ids[place - 1];
        place--;
      } while (place > from && keys[place - 1] > key);
      keys[place] = key;
      ids[place] = id;
    }
  }
}

/** The highest key of a range or, with a sign of -1, the lowest. */
function extreme(keys: Float64Array, from: number, to: number, sign: number): number {
  let found = keys[from];
  for (let i = from + 1; i < to; i++) if (sign * keys[i] > sign * found) found = keys[i];
  return found;
}
