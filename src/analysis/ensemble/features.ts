import { group } from "d3-array";
import { LEAF, type Ensemble, type Feature, type Member } from "../../model/ensemble";
import { inputOf, type Input } from "../../model/saved/portable-tree";
import type { ColumnReading, ScoringOptions } from "../../model/saved/reading";
import type { Value } from "../../model/condition";
import { InputError } from "../../protocol/errors";
import { ALWAYS } from "../../table/columns/cells/missing";
import { positionOf } from "../../table/csv/find-columns";
import { countOf } from "../../wording/format";
import { ReadError } from "../../protocol/remedy";
import { wordSteps } from "../../wording/ensemble";
import { clean } from "../../table/columns/category-column";

/** Libraries keep the spaces around names and categories, which reading a table removes. */
export function withCleanNames(model: Ensemble): Ensemble {
  const names = cleanedIfDistinct(model.features.map(({ name }) => name));
  const features = model.features.map((feature, at) => ({
    ...feature,
    name: names[at],
    levels: feature.levels && cleanedIfDistinct(feature.levels),
  }));
  return { ...model, features };
}

/** A text stays as it is if cleaning would leave it blank, or the same as another. */
function cleanedIfDistinct(texts: string[]): string[] {
  const alike = group(texts, clean);
  return texts.map((text) => (alike.get(clean(text))!.length === 1 && clean(text)) || text);
}

/** The positions of the features that some split asks about, in order. */
export function usedFeatures(members: Member[]): number[] {
  const used = new Set<number>();
  for (const { feature } of members) for (let node = 0; node < feature.length; node++) used.add(feature[node]);
  used.delete(LEAF);
  return [...used].sort((a, b) => a - b);
}

/** How cells become a feature's values. A library takes true and false for 1 and 0 in any column. */
export function readingOf({ name, levels, missing }: Feature): ColumnReading {
  if (!levels) return { name, type: "number", missing: [""], missingValues: missing && [missing.value], binary: true };
  const tokens = [...ALWAYS, "NA", "None"].filter((token) => !levels.includes(token));
  return { name, type: "category", missing: tokens, categories: levels };
}

/** For a whole model. Codes are read as numbers, since one that no split lists is not thereby unseen. */
export function inputFor(feature: Feature): Input {
  return inputOf(readingOf(feature.isCoded ? { name: feature.name } : feature), []);
}

/** Gives the number that a feature's splits compare: its value or its category's code, or NaN if it is missing. */
export function encoderOf(
  { levels, isCoded, missing }: Feature,
  { unseenIsMissing }: Ensemble,
): (value: Value) => number {
  if (levels && !isCoded) {
    const codes = new Map<Value, number>(levels.map((level, code) => [level, code]));
    return (value) => codes.get(value) ?? (value === null || unseenIsMissing ? NaN : levels.length);
  }
  const { from, to } = missing ?? { from: Infinity, to: -Infinity };
  return (value) =>
    value === null || ((value as number) >= from && (value as number) <= to) ? NaN : (value as number);
}

/** Whether a table has every column that the model asks about, by name. */
export function hasColumnsByName({ features, members }: Ensemble, names: string[]): boolean {
  return usedFeatures(members).every((at) => positionOf(features[at].name, names) >= 0);
}

/** The model, with its features named after a table's columns, in order. */
export function withColumnNames(model: Ensemble, names: string[]): Ensemble {
  const { features } = model;
  if (names.length !== features.length || new Set(names).size < names.length)
    throw new InputError(
      `The model takes ${countOf(features.length, "column")}. Name that many different ones, in its order.`,
    );
  return { ...model, hasNames: true, features: features.map((feature, at) => ({ ...feature, name: names[at] })) };
}

/** Raw columns may have the same names as transformed ones, so only the user can say which a table has. */
export function checkTransformed({ steps }: Ensemble, { transformed }: ScoringOptions): void {
  if (steps.length > 0 && !transformed)
    throw new ReadError(`${wordSteps(steps)} If this file has them, say so.`, { transformed: true });
}
