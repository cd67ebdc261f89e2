import { InputError } from "../../protocol/errors";
import { Splitter, type SearchData } from "../../tree/search/splitter";
import { findColumn } from "../column-names";
import type { Plan } from "../fit/plan";

/** The tree's own search, loaded with a node's rows and set to find every column's best cut. */
export function openNode(
  { set, options }: Pick<Plan, "set" | "options">,
  rows: Int32Array,
  searchData?: SearchData,
): Splitter {
  const splitter = new Splitter(set, rows, options, true, searchData);
  const { cuts, tracker } = splitter.search;
  splitter.sample.load(0, rows.length);
  cuts.begin();
  tracker.begin(cuts);
  return splitter;
}

/** Turns a score of the search into a gain as nodes report it. It is exactly 0 when it is within rounding of that. */
export function gainOfScore({ sample, search: { cuts } }: Splitter, score: number): number {
  const gain = score - cuts.baseline;
  return Math.abs(gain) <= cuts.tolerance ? 0 : sample.gainOf(gain);
}

/** A column's index among the tree's features. */
export function featureNamed({ table, target, set }: Plan, wanted: string): number {
  const { name } = findColumn(table, wanted);
  const feature = set.features.findIndex((column) => column.name === name);
  if (feature >= 0) return feature;
  if (name === target.name) throw new InputError(`"${name}" is the target. Choose another column to split on.`);
  throw new InputError(`The tree does not use "${name}". Add it to the columns used, or choose another.`);
}
