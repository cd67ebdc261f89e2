import { range } from "d3-array";
import type { ThreadPool } from "../../runtime/thread-pool";
import type { Criterion } from "../criteria/criterion";
import { countPack, newCounts, type ClassCounts } from "../search/binned/histograms";
import { ListSorter } from "../search/sorted/list-sorter";
import { isCounted } from "../search/node-sample";
import { numericFeatures, type SearchCache } from "../search/numeric-index";
import { newLists } from "../search/sorted/sorted-lists";
import { batchTaskKind, runBatches } from "../../runtime/batches";
import type { SearchData } from "../search/splitter";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../training-set";

export const rootCounting = batchTaskKind(
  "count",
  ({ counts, searchData }: { counts: ClassCounts; searchData: SearchData }) => {
    const { bins, nodeData } = searchData;
    return (pack: number): void => countPack(counts, bins!, pack, nodeData, 0, nodeData.rows.length);
  },
);

export const rootSorting = batchTaskKind("sort", ({ rows, entries }: { rows: Int32Array; entries: Int32Array }) => {
  const sorter = new ListSorter({ rows, start: 0, count: rows.length, nodeData: undefined });
  return ({ values, list }: { values: Float64Array; list: number }): void =>
    sorter.sortPlain(values, entries, list * rows.length);
});

/** There is only one node to work on at first, so threads share the root's sorting or counting by columns. */
export function* rootSearchCache(
  set: TrainingSet,
  criterion: Criterion,
  searchData: SearchData,
  pool: ThreadPool,
): Steps<SearchCache> {
  const { bins, nodeData } = searchData;
  const { rows } = nodeData;
  if (!bins) {
    const numeric = numericFeatures(set);
    const lists = newLists(
      numeric.map(({ feature }) => feature),
      rows.length,
      true,
    );
    const columns = numeric.map(({ column: { values } }, list) => ({ values, list }));
    yield* runBatches(rootSorting, { rows, entries: lists.entries }, columns, rows.length, pool);
    return lists;
  }
  if (!isCounted(set, criterion)) return undefined;
  const counts = newCounts(bins, classCountOf(set.outcome), pool);
  yield* runBatches(rootCounting, { counts, searchData }, range(nodeData.packs.length), rows.length, pool);
  return counts;
}
