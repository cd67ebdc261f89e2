import type { Condition } from "../../model/condition";
import type { NumericColumn } from "../../table/table";
import { newCondition } from "../cut-condition";
import type { RegionGraph } from "./region-graph";
import { splitsIn, type Region } from "./subtree";

/** How many of a region's rows its quantiles are taken from. */
const QUANTILE_ROWS = 256;
/** Columns are cut at halves, then quarters, and so on down to this. */
const FINEST_QUANTILES = 64;

/** The splits that are worth trying at a region, the likeliest first. */
export function* candidatesAt(graph: RegionGraph, region: Region): Generator<Condition, void> {
  const ranked = graph.searcher.bestOfEach(region.rows, graph.guide);
  const [best, below, quantiles] = [ranked.values(), fromBelow(graph, region), atQuantiles(graph, region, ranked)];
  for (let found = true; found;) {
    found = false;
    for (const source of [best, below, best, best, below, quantiles]) {
      const { value } = source.next();
      if (!value) continue;
      found = true;
      yield value;
    }
  }
}

/** A split that does well further down may do better at the top. This never ends, since the best subtree changes. */
function* fromBelow(graph: RegionGraph, region: Region): Generator<Condition | undefined, void> {
  const given = new Set<Condition>();
  for (;;) {
    const next = splitsIn(region.front.at(-1)!)
      .slice(1)
      .sort((a, b) => b.region.rows.length - a.region.rows.length)
      .map(({ trial }) => trial!.condition)
      .find((condition) => !given.has(condition) && graph.isPortable(condition));
    if (next) given.add(next);
    yield next;
  }
}

/** Cuts that gain little at once, such as the first of a checkerboard. */
function* atQuantiles({ set }: RegionGraph, { rows }: Region, ranked: Condition[]): Generator<Condition, void> {
  const step = Math.ceil(rows.length / QUANTILE_ROWS);
  const numeric = ranked.filter(({ threshold }) => threshold !== undefined);
  const sortedValues = ({ column }: Condition): Float64Array => {
    const { values } = set.features.find(({ name }) => name === column) as NumericColumn;
    const sample = Float64Array.from({ length: rows.length / step }, (_, i) => values[rows[i * step]]);
    return sample.filter((value) => !Number.isNaN(value)).sort();
  };
  const columns: { sorted: Float64Array; given: Set<number> }[] = [];
  for (let parts = 2; parts <= FINEST_QUANTILES; parts *= 2) {
    for (const [place, best] of numeric.entries()) {
      const { sorted, given } = (columns[place] ??= { sorted: sortedValues(best), given: new Set() });
      for (let part = 1; part < parts; part += 2) {
        const threshold = sorted[Math.floor(((sorted.length - 1) * part) / parts)];
        if (given.has(threshold) || !(threshold < sorted.at(-1)!)) continue;
        given.add(threshold);
        yield newCondition(best.column, threshold, undefined, best.missing, best.sawMissing);
      }
    }
  }
}
