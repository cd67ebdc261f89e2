import { allocateLike } from "../../model/crew";
import type { Column, NumericColumn } from "../../table/table";
import type { Steps } from "../steps";
import type { NodeSample } from "./node-sample";
import type { OrderedScan } from "./ordered-scan";
import type { Sorter } from "./sorter";

export interface NumericFeature {
  /** Index into the training set's features. */
  feature: number;
  column: NumericColumn;
}

interface List extends NumericFeature {
  /** Where this column's list starts in the buffers. */
  base: number;
}

/** One node's lists, one after the other. */
export interface ListsBequest {
  features: number[];
  order: Int32Array;
  count: number;
}

/** Writes a node's positions in the order of a column, missing values last. Returns how many are not missing. */
export function sortPositions(sample: NodeSample, values: Float64Array, sorter: Sorter): number {
  const { rows, start, count } = sample;
  sorter.reserve(count);
  const { keys, ids } = sorter;
  let present = 0;
  for (let i = 0, missing = count; i < count; i++) {
    const value = values[rows[start + i]];
    if (value === value) {
      keys[present] = value;
      ids[present++] = i;
    } else ids[--missing] = i;
  }
  sorter.sort(0, present);
  return present;
}

/** Replaces each row's child by its position in that child, with all bits flipped for the right one. */
function toPlaces(children: Int32Array, count: number): void {
  for (let i = 0, rights = 0; i < count; i++) {
    const isRight = children[i];
    children[i] = ((i - rights) & (isRight - 1)) | (~rights & (0 - isRight));
    rights += isRight;
  }
}

/**
 * A small node's rows in the order of each numeric column. They are sorted once, where a branch first becomes small,
 * and every node below inherits its order through a stable partition.
 */
export class SortedLists {
  /** All nodes of a branch share two buffers, each using its own stretch of every list, from `offset`. */
  private constructor(
    private lists: List[],
    private readonly order: Int32Array,
    private readonly spare: Int32Array,
    private readonly offset: number,
    private readonly count: number,
  ) {}

  static *of(sample: NodeSample, features: NumericFeature[], sorter: Sorter): Steps<SortedLists> {
    const { count } = sample;
    const order = new Int32Array(features.length * count);
    const lists = features.map(({ feature, column }, index) => ({ feature, column, base: index * count }));
    for (const { column, base } of lists) {
      sortPositions(sample, column.values, sorter);
      order.set(sorter.ids.subarray(0, count), base);
      yield;
    }
    return new SortedLists(lists, order, new Int32Array(order.length), 0, count);
  }

  static from({ features, order, count }: ListsBequest, columns: Column[]): SortedLists {
    const lists = features.map((feature, index) => ({
      feature,
      column: columns[feature] as NumericColumn,
      base: index * count,
    }));
    return new SortedLists(lists, order, new Int32Array(order.length), 0, count);
  }

  asBequest(): ListsBequest {
    const { lists, offset, count } = this;
    const order = allocateLike(this.order, lists.length * count, true);
    lists.forEach(({ base }, index) =>
      order.set(this.order.subarray(base + offset, base + offset + count), index * count),
    );
    return { features: lists.map(({ feature }) => feature), order, count };
  }

  /** @param lines Two tally lines to work in, the first of them all zeros. */
  search(scan: OrderedScan, allowed: Uint8Array, [nothing, missing]: Float64Array[]): void {
    const { order, count, lists } = this;
    const { sample } = scan.cuts;
    const { rows, start } = sample;
    // A column that is constant here is constant in every node below, so it is dropped for good.
    let varying: List[] | undefined;
    for (let index = 0; index < lists.length; index++) {
      const { feature, column, base } = lists[index];
      const { values } = column;
      const from = base + this.offset;
      const lowest = values[rows[start + order[from]]];
      const highest = values[rows[start + order[from + count - 1]]];
      if (lowest === highest || lowest !== lowest) {
        varying ??= lists.slice(0, index);
        continue;
      }
      varying?.push(lists[index]);
      if (!allowed[feature]) continue;
      if (highest === highest) {
        scan.offerCuts(feature, values, undefined, order, from, from + count, nothing, undefined);
        continue;
      }
      let to = from + count;
      for (let slot = 0; slot < sample.stride; slot++) missing[slot] = 0;
      while (Number.isNaN(values[rows[start + order[to - 1]]])) sample.addTo(missing, 0, order[--to]);
      scan.offerCuts(feature, values, undefined, order, from, to, missing, true);
      scan.offerCuts(feature, values, undefined, order, from, to, nothing, false);
      scan.offerMissingOrNot(feature, missing);
    }
    this.lists = varying ?? lists;
  }

  /** @param children Each position's child, 0 for `leftCount` of them and 1 for the rest. It is overwritten. */
  split(children: Int32Array, leftCount: number): SortedLists[] {
    const { lists, order, spare, offset, count } = this;
    toPlaces(children, count);
    for (const { base } of lists) {
      let left = base + offset;
      let right = left + leftCount;
      // Written without branches, which would be mispredicted every other row.
      for (let i = left, end = left + count; i < end; i++) {
        const place = children[order[i]];
        const goesRight = place >> 31;
        spare[(left + ((right - left) & goesRight)) | 0] = place ^ goesRight;
        left = (left + 1 + goesRight) | 0;
        right = (right - goesRight) | 0;
      }
    }
    return [
      new SortedLists(lists, spare, order, offset, leftCount),
      new SortedLists(lists, spare, order, offset + leftCount, count - leftCount),
    ];
  }
}
