import type { Condition } from "../../model/condition";
import type { Ranking, Rival } from "../../model/inspection";
import { MISSING_CODE } from "../../table/table";
import { conditionOf, settleDefaults } from "../../tree/cut-condition";
import type { Cut } from "../../tree/search/contest";
import type { NodeSample } from "../../tree/search/node-sample";
import type { Steps } from "../../tree/steps";
import type { Plan } from "../plan";
import { gainOfScore, openNode } from "./open-node";

/** Ranks every column by its best split of some rows. `chosen` is the split that the tree made of them, if any. */
export function* rankRivals(
  plan: Plan,
  rows: Int32Array,
  chosen: Condition | undefined,
  limit: number,
): Steps<Ranking> {
  const { features } = plan.set;
  const byRatio = plan.options.criterion.ranksByRatio === true;
  const splitter = openNode(plan, rows);
  const { sample, index, search } = splitter;
  if (sample.pure) return { rivals: [], count: 0 };
  yield* index.prepare();
  const { numeric } = yield* index.open(undefined);
  yield* search.run(numeric, new Uint8Array(features.length).fill(1));

  const { contest } = search;
  if (contest.entries.length === 0) return { rivals: [], count: 0 };
  const leaders = new Set(contest.leaders(byRatio));
  const average = contest.averageGain();
  const entries = contest.entries.map((cut) => {
    const gain = gainOfScore(splitter, plan, cut.score);
    const ratio = byRatio ? gain && gain / contest.splitInformationOf(cut) : undefined;
    const isChosen = features[cut.feature].name === chosen?.column;
    const barred = byRatio && contest.gainOf(cut) < average;
    // Leaders differ only by rounding, so they keep the order in which ties are broken.
    const tier = leaders.has(cut) ? (isChosen ? 0 : 1) : barred ? 3 : 2;
    return { cut, gain, ratio, merit: ratio ?? gain, isChosen, barred, tier };
  });
  entries.sort((a, b) => a.tier - b.tier || (a.tier > 1 && b.merit - a.merit) || a.cut.feature - b.cut.feature);

  const winner = entries.find(({ isChosen }) => isChosen) ?? entries[0];
  const ties = ({ cut, merit }: typeof winner): boolean => {
    if (leaders.has(winner.cut)) return leaders.has(cut);
    return byRatio ? merit === winner.merit : Math.abs(cut.score - winner.cut.score) <= contest.tolerance;
  };
  const rivals: Rival[] = [];
  for (const [place, entry] of entries.entries()) {
    if (place >= limit && entry !== winner) continue;
    const { cut, gain, ratio, merit, isChosen, barred } = entry;
    const standing = entry === winner ? "winner" : ties(entry) ? "tied" : "other";
    const margin = standing === "other" ? merit - winner.merit : 0;
    const condition = isChosen ? chosen! : settledCondition(cut, sample);
    rivals.push({ condition, gain, ratio, barred, rank: place + 1, standing, margin, tiedInColumn: cut.tied });
    yield;
  }
  const averageGain = byRatio ? entries.reduce((sum, { gain }) => sum + gain, 0) / entries.length : undefined;
  return { rivals, count: entries.length, averageGain };
}

function settledCondition(cut: Cut, sample: NodeSample): Condition {
  const condition = conditionOf(cut, sample);
  const column = sample.set.features[cut.feature];
  let sizes = cut.groupWeights ?? [cut.leftWeight, sample.weight - cut.leftWeight];
  if (condition.groups && column.type === "category") {
    // A condition has its groups in another order than the cut. Their first levels tell which is which.
    const firstLevels = cut.groups!.map((codes) => column.levels[codes[Number(codes[0] === MISSING_CODE)]]);
    const sizeByLevel = new Map(firstLevels.map((level, group) => [level, sizes[group]]));
    sizes = condition.groups.map(([level]) => sizeByLevel.get(level)!);
  }
  settleDefaults(condition, sizes);
  return condition;
}
