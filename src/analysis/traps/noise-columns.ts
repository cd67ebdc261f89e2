import { deviation, mean } from "d3-array";
import type { CategoryColumn, Column } from "../../table/table";
import { chooseCriterion } from "../../tree/criteria";
import { randomSource } from "../../tree/random";
import { Splitter } from "../../tree/search/splitter";
import type { Steps } from "../../runtime/steps";
import { classCountOf, type TrainingSet } from "../../tree/training-set";
import { sampleOf, shuffleTargets } from "../row-sample";

/** With this many categories, some grouping of them fits almost any target. */
const MANY_LEVELS = 25;
const SHUFFLES = 20;
const MOST_ROWS = 30_000;
/** How many standard deviations above its shuffled gains a column must reach to count as signal. */
const DEVIATIONS = 4;

/** The columns with many categories that tell no more about the target than about a shuffled copy of it. */
export function* noiseColumns(set: TrainingSet, candidates: Column[], seed: number): Steps<CategoryColumn[]> {
  const suspects = candidates.filter(
    (column): column is CategoryColumn => column.type === "category" && column.levels.length >= MANY_LEVELS,
  );
  if (suspects.length === 0) return [];
  const random = randomSource(seed, 1);
  // Weights are left out, so that a few heavy rows cannot decide the test.
  const sample = yield* sampleOf({ ...set, weights: undefined }, suspects, MOST_ROWS, random);
  const { outcome, rows } = sample;
  const criterion = chooseCriterion(undefined, classCountOf(outcome));
  const splitter = new Splitter(sample, rows, { criterion, minSamplesLeaf: 1, lambda: 0, multiway: true, seed }, true);
  const { tracker } = splitter.search;

  const gains = suspects.map((): number[] => []);
  for (let round = 0; round <= SHUFFLES; round++) {
    splitter.sample.load(0, rows.length);
    if (splitter.sample.pure) return [];
    yield* splitter.choose(undefined, 0);
    for (const cut of tracker.entries) gains[cut.feature].push(tracker.gainOf(cut));
    shuffleTargets(outcome, random);
    yield;
  }
  return suspects.filter((_, index) => {
    const [real, ...shuffled] = gains[index];
    // With a category for each row, all the gains are equal but for rounding.
    return real * (1 - 1e-9) <= mean(shuffled)! + DEVIATIONS * deviation(shuffled)!;
  });
}
