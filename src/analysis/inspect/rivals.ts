import type { Condition } from "../../model/condition";
import type { Ranking, Rival } from "../../protocol/inspection";
import { conditionOf, settleDefaults } from "../../tree/cut-condition";
import { gatherNodeData } from "../../tree/partition/node-ordered-data";
import type { Cut } from "../../tree/search/best-split-tracker";
import type { NodeSample } from "../../tree/search/node-sample";
import { binsFor } from "../../tree/search/numeric-index";
import { NodeSearch } from "../../tree/search/node-search";
import type { Steps } from "../../runtime/steps";
import { targetsOf } from "../../tree/training-set";
import type { Plan } from "../fit/plan";
import { settledGrouping } from "./groupings";
import { gainOfScore, openNode } from "./open-node";
import { TopSplitsTracker } from "./top-splits-tracker";

/** Ranks every column by its best split of some rows. `chosen` is the split that the criterion chose for them, if any. */
export function* rankRivals(
  plan: Plan,
  rows: Int32Array,
  chosen: Condition | undefined,
  limit: number,
): Steps<Ranking> {
  const { features } = plan.set;
  const byRatio = plan.options.criterion.ranksByRatio === true;
  const bins = yield* binsFor(plan.set, plan.options.pool);
  // Nothing is reordered here, so the whole table needs no copy.
  const whole = { rows, targets: targetsOf(plan.set.outcome), weights: plan.set.weights, packs: bins?.packs ?? [] };
  const nodeData =
    rows.length === plan.table.rows ? whole : yield* gatherNodeData({ ...plan.set, rows }, bins, undefined, Infinity);
  const splitter = openNode(plan, rows, { nodeData, bins });
  const { sample, index } = splitter;
  const chosenFeature = features.findIndex(({ name }) => name === chosen?.column);
  // Gain ratio's average takes every column. Otherwise one past the limit tells whether there are more.
  const tracker = new TopSplitsTracker(
    features.length,
    plan.options.minSamplesLeaf,
    byRatio ? Infinity : limit + 1,
    chosenFeature,
  );
  const search = new NodeSearch(splitter.search.cuts, tracker, plan.options.multiway);
  if (sample.pure) return { rivals: [], hasMore: false };
  const { numeric } = yield* index.open(undefined);
  yield* search.run(numeric, new Uint8Array(features.length).fill(1));

  if (tracker.entries.length === 0) return { rivals: [], hasMore: false };
  const leaders = new Set(tracker.leaders(byRatio));
  const average = tracker.averageGain();
  const entries = tracker.entries.map((cut) => {
    const gain = gainOfScore(splitter, cut.score);
    const ratio = byRatio ? gain && gain / tracker.splitInformationOf(cut) : undefined;
    const isChosen = cut.feature === chosenFeature;
    const barred = byRatio && tracker.gainOf(cut) < average;
    // Leaders differ only by rounding, so they keep the order in which ties are broken.
    const tier = leaders.has(cut) ? (isChosen ? 0 : 1) : barred ? 3 : 2;
    return { cut, gain, ratio, merit: ratio ?? gain, isChosen, barred, tier };
  });
  type Entry = (typeof entries)[number];
  const areLevel = (a: Entry, b: Entry): boolean =>
    byRatio ? Math.abs(a.merit - b.merit) <= 1e-11 * a.merit : Math.abs(a.cut.score - b.cut.score) <= tracker.tolerance;
  entries.sort(
    (a, b) => a.tier - b.tier || (a.tier > 1 && !areLevel(a, b) && b.merit - a.merit) || a.cut.feature - b.cut.feature,
  );

  const winner = entries.find(({ isChosen }) => isChosen) ?? entries[0];
  const ties = (entry: Entry): boolean => (leaders.has(winner.cut) ? leaders.has(entry.cut) : areLevel(entry, winner));
  const rivals: Rival[] = [];
  for (const [place, entry] of entries.entries()) {
    if (place >= limit && entry !== winner) continue;
    const { cut, gain, ratio, merit, isChosen, barred } = entry;
    const result = entry === winner ? "winner" : ties(entry) ? "tied" : "other";
    const margin = result === "other" ? merit - winner.merit : 0;
    const condition = isChosen ? chosen! : settledCondition(cut, sample);
    rivals.push({
      condition,
      gain,
      ratio,
      barred,
      rank: place <= limit || byRatio ? place + 1 : undefined,
      result,
      margin,
      tiedInColumn: cut.tied,
    });
    yield;
  }
  const averageGain = byRatio ? entries.reduce((sum, { gain }) => sum + gain, 0) / entries.length : undefined;
  return { rivals, hasMore: entries.length > rivals.length, averageGain };
}

function settledCondition(cut: Cut, sample: NodeSample): Condition {
  const column = sample.set.features[cut.feature];
  const sizes = cut.groupWeights ?? [cut.leftWeight, sample.weight - cut.leftWeight];
  if (column.type === "category") return settledGrouping(column, cut.groups!, sizes);
  const condition = conditionOf(cut, sample);
  settleDefaults(condition, sizes);
  return condition;
}
