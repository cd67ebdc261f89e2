import { range } from "d3-array";
import type { ThreadPool } from "../../runtime/thread-pool";
import type { Criterion } from "../criteria/criterion";
import { countPack, newCounts, type ClassCounts } from "../search/binned/histograms";
import { ListSorter } from "../search/list-sorter";
import { isCounted } from "../search/node-sample";
import { numericFeatures, type Inheritance } from "../search/numeric-index";
import { newLists } from "../search/sorted-lists";
import { inBatches, shareOut } from "./share-out";
import type { Layout } from "../search/splitter";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../training-set";

export const rootCounting = inBatches("count", ({ counts, layout }: { counts: ClassCounts; layout: Layout }) => {
  const { bins, lineup } = layout;
  return (pack: number): void => countPack(counts, bins!, pack, lineup, 0, lineup.rows.length);
});

export const rootSorting = inBatches("sort", ({ rows, entries }: { rows: Int32Array; entries: Int32Array }) => {
  const sorter = new ListSorter({ rows, start: 0, count: rows.length, lineup: undefined });
  return ({ values, list }: { values: Float64Array; list: number }): void =>
    sorter.sortPlain(values, entries, list * rows.length);
});

/** The root has no sibling to keep other threads busy, so they work out by columns what it would have inherited. */
export function* rootInheritance(
  set: TrainingSet,
  criterion: Criterion,
  layout: Layout,
  pool: ThreadPool,
): Steps<Inheritance> {
  const { bins, lineup } = layout;
  const { rows } = lineup;
  if (!bins) {
    const numeric = numericFeatures(set);
    const lists = newLists(
      numeric.map(({ feature }) => feature),
      rows.length,
      true,
    );
    const columns = numeric.map(({ column: { values } }, list) => ({ values, list }));
    yield* shareOut(rootSorting, { rows, entries: lists.entries }, columns, rows.length, pool);
    return lists;
  }
  if (!isCounted(set, criterion)) return undefined;
  const counts = newCounts(bins, classCountOf(set.outcome), pool);
  yield* shareOut(rootCounting, { counts, layout }, range(lineup.packs.length), rows.length, pool);
  return counts;
}
