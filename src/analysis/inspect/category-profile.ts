import { maxIndex, range } from "d3-array";
import type { Candidate, CategoryProfile, Mix } from "../../protocol/inspection";
import type { CategoryColumn } from "../../table/table";
import type { Splitter } from "../../tree/search/splitter";
import type { Steps } from "../../runtime/steps";
import type { Plan } from "../fit/plan";
import { SplitTrials } from "../trial-split";
import { bestGroupings } from "./groupings";
import { openNode } from "./open-node";

const MOST_LEVELS = 24;
/** Every grouping of six levels. Each costs a pass over the rows, so large nodes get only the best few. */
const MOST_GROUPINGS = 31;
const FEWEST_GROUPINGS = 5;
const MOST_ROW_VISITS = 500_000;

export function* categoryProfile(plan: Plan, rows: Int32Array, feature: number): Steps<CategoryProfile> {
  const splitter = openNode(plan, rows);
  const limit = Math.max(FEWEST_GROUPINGS, Math.min(MOST_GROUPINGS, Math.floor(MOST_ROW_VISITS / rows.length)));
  const { found, count, exhaustive } = bestGroupings(plan, splitter, feature, limit);
  const trials = new SplitTrials(plan.set, rows, plan.options);
  const candidates: Candidate[] = [];
  for (const { condition, score } of found) {
    yield;

    candidates.push({ ...trials.score(condition), best: score >= found[0].score - splitter.search.cuts.tolerance });
  }
  const levels = largestLevels(splitter, plan.set.features[feature] as CategoryColumn);
  return {
    kind: "category",
    candidates,
    count,
    exhaustive,
    levels,
    levelCount: splitter.search.categories.levels.size,
  };
}

function largestLevels({ sample, search }: Splitter, column: CategoryColumn): CategoryProfile["levels"] {
  const { levels } = search.categories;
  const { outcome, weights } = sample.set;
  const lines = Array.from(levels.byCode.subarray(0, levels.size))
    .sort((a, b) => levels.rowsOf(b) - levels.rowsOf(a))
    .slice(0, MOST_LEVELS);
  const shown = lines.map((line): CategoryProfile["levels"][number] => ({
    level: column.levels[levels.codes[line]] ?? null,
    rows: levels.rowsOf(line),
    ...(outcome.task === "regression" ? { mean: 0 } : { amounts: range(outcome.classes.length).fill(0) }),
  }));
  // The search's own tallies hold deviations or gradients under some criteria, which are not what a chart shows.
  const placeOfCode = new Int8Array(column.levels.length + 1).fill(-1);
  lines.forEach((line, place) => (placeOfCode[levels.codes[line] + 1] = place));
  for (const row of sample.rows) {
    const place = placeOfCode[column.codes[row] + 1];
    if (place < 0) continue;
    const weight = weights ? weights[row] : 1;
    if (outcome.task === "classification") shown[place].amounts![outcome.labels[row]] += weight;
    else shown[place].mean! += (weight / levels.weightOf(lines[place])) * (outcome.values[row] - sample.mean);
  }
  for (const mix of shown) if (mix.mean !== undefined) mix.mean += sample.mean;

  const leading = sample.classWeights.length === 2 ? 0 : maxIndex(sample.classWeights);
  const rate = ({ amounts, mean }: Mix): number => mean ?? -amounts![leading] / amounts!.reduce((a, b) => a + b);
  return shown.sort((a, b) => rate(a) - rate(b));
}
