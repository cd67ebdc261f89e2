import type { Steps } from "../../runtime/steps";

/** Ranges this short are sorted by comparison. */
const SHORT = 12;
const STEPS_PER_PAUSE = 1 << 16;

/** Texts that agree on their first `depth` code units. */
type Range = [start: number, end: number, depth: number];

/** Sorts positions by their texts' code units. A radix sort is quicker than comparing, and can pause. */
export function* sortByText(positions: number[], texts: string[]): Steps<Int32Array> {
  const order = Int32Array.from(positions);
  const scratch = { order: new Int32Array(order.length), keys: new Int32Array(order.length) };
  const ranges: Range[] = [[0, order.length, 0]];
  let steps = 0;
  for (let range = ranges.pop(); range; range = ranges.pop()) {
    if (range[1] - range[0] <= SHORT) insertionSort(order, texts, range);
    else distribute(order, texts, range, scratch, ranges);
    steps += range[1] - range[0];
    if (steps < STEPS_PER_PAUSE) continue;
    steps = 0;
    yield;
  }
  return order;
}

function insertionSort(order: Int32Array, texts: string[], [start, end]: Range): void {
  for (let next = start + 1; next < end; next++) {
    const position = order[next];
    let at = next;
    for (; at > start && texts[order[at - 1]] > texts[position]; at--) order[at] = order[at - 1];
    order[at] = position;
  }
}

/** Orders a range by one code unit, and adds the parts that still need sorting to `ranges`. */
function distribute(
  order: Int32Array,
  texts: string[],
  [start, end, depth]: Range,
  { order: moved, keys }: { order: Int32Array; keys: Int32Array },
  ranges: Range[],
): void {
  let [low, high] = [0x10000, -1];
  for (let at = start; at < end; at++) {
    const text = texts[order[at]];
    const key = (keys[at] = depth < text.length ? text.charCodeAt(depth) : -1);
    if (key < low) low = key;
    if (key > high) high = key;
  }
  if (low === high) {
    if (low >= 0) ranges.push([start, end, depth + 1]);
    return;
  }
  // Few texts in a large alphabet are first parted by their high bits, so that buckets never far outnumber them.
  const shift = Math.max(0, Math.clz32(end - start) - Math.clz32(high - low) - 3);
  const next = new Array<number>(((high - low) >> shift) + 1).fill(0);
  for (let at = start; at < end; at++) next[(keys[at] - low) >> shift]++;
  for (let bucket = 0, from = start; bucket < next.length; bucket++) {
    const size = next[bucket];
    if (size > 1) ranges.push([from, from + size, shift > 0 ? depth : depth + 1]);
    next[bucket] = from;
    from += size;
  }
  for (let at = start; at < end; at++) moved[next[(keys[at] - low) >> shift]++] = order[at];
  order.set(moved.subarray(start, end), start);
}
