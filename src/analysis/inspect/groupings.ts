import { range, sum } from "d3-array";
import type { Condition } from "../../model/condition";
import { MISSING_CODE, type CategoryColumn } from "../../table/table";
import { groupsCondition, settleDefaults } from "../../tree/cut-condition";
import { EXHAUSTIVE_LEVELS } from "../../tree/search/category/category-search";
import type { Splitter } from "../../tree/search/splitter";
import type { Plan } from "../fit/plan";

/** Listing a grouping costs a pass over the levels, so past this many only the best is reported. */
const MOST_LEVELS_LISTED = 1024;

export interface Groupings {
  /** Best first. */
  found: { condition: Condition; score: number }[];
  /** How many were tried. */
  count: number;
  exhaustive: boolean;
}

/** The best groupings that the search tries for a category column. It leaves the column's levels loaded. */
export function bestGroupings({ set, options }: Plan, { search }: Splitter, feature: number, limit: number): Groupings {
  const column = set.features[feature] as CategoryColumn;
  const { categories, tracker } = search;
  const { levels } = categories;
  // The first search gives the winner that the tree would choose; a second, with `onGrouping`, gives the rest.
  categories.search(feature, options.multiway);
  const exhaustive = options.multiway || levels.size - Number(levels.hasMissing) <= EXHAUSTIVE_LEVELS;
  const winner = tracker.entries.at(0);
  if (!winner) return { found: [], count: 0, exhaustive };

  const best = { groups: winner.groups!, score: winner.score };
  const others: (typeof best)[] = [];
  const seen = new Set([keyOf(best.groups)]);
  const trim = (): void => void others.sort((a, b) => b.score - a.score).splice(limit - 1);
  categories.onGrouping = (groups, score) => {
    if (seen.size === seen.add(keyOf(groups)).size) return;
    if (others.push({ groups, score }) > 4 * limit) trim();
  };
  if (!options.multiway && levels.size <= MOST_LEVELS_LISTED) categories.search(feature, false);
  categories.onGrouping = undefined;
  trim();
  const weights = new Map(range(levels.size).map((line) => [levels.codes[line], levels.weightOf(line)]));
  const found = [best, ...others].map(({ groups, score }) => {
    const sizes = groups.map((codes) => sum(codes, (code) => weights.get(code)));
    return { condition: settledGrouping(column, groups, sizes), score };
  });
  return { found, count: seen.size, exhaustive };
}

/** A grouping as a condition with its defaults settled. `sizes` go with `groups`. */
export function settledGrouping(column: CategoryColumn, groups: number[][], sizes: number[]): Condition {
  const condition = groupsCondition(column, groups);
  // A condition has its groups in another order. Their first levels tell which is which.
  const firstLevels = groups.map((codes) => column.levels[codes[Number(codes[0] === MISSING_CODE)]]);
  const sizeByLevel = new Map(firstLevels.map((level, group) => [level, sizes[group]]));
  settleDefaults(condition, condition.groups?.map(([level]) => sizeByLevel.get(level)!) ?? sizes);
  return condition;
}

/** The same for a grouping and its mirror image. */
function keyOf([left, right]: number[][]): string {
  return ((left.length - right.length || left[0] - right[0]) < 0 ? left : right).join();
}
