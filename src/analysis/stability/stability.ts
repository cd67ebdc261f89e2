import { rollups, shuffler, sum } from "d3-array";
import type { Spread, Stability } from "../../protocol/stability";
import type { TreeNode } from "../../model/tree";
import { growTree, type GrowOptions } from "../../tree/grow/grow";
import { randomSource } from "../../tree/random";
import { within, type Steps } from "../../runtime/steps";
import { copyRows, type TrainingSet } from "../../tree/training-set";
import type { Plan } from "../fit/plan";
import { sampleOf } from "../row-sample";
import { groupByLeaf } from "../score/leaf-groups";
import { SplitTrials } from "../trial-split";
import { lossesAt } from "../validation/losses";

const ROUNDS = 100;
const MOST_RIVALS = 3;
/** Every round searches every column, so a large node is sampled down to about this many cells. */
const MOST_CELLS = 160_000;
const ROWS = { fewest: 300, most: 10_000 };

/** Repeats the search for a node's split on resamples of its rows, and on shuffled targets. */
export function* stabilityOf({ set, options }: Plan, node: TreeNode, rows: Int32Array): Steps<Stability> {
  const random = randomSource(options.seed, 4);
  const limit = Math.min(ROWS.most, Math.max(ROWS.fewest, Math.floor(MOST_CELLS / set.features.length)));
  const drawn = yield* sampleOf({ ...set, rows }, set.features, limit, random);
  const sample = { ...drawn, whole: set, valuesAreThresholds: set.valuesAreThresholds };
  const oneSplit: GrowOptions = {
    criterion: options.criterion,
    lambda: options.lambda,
    multiway: options.multiway,
    seed: options.seed,
    maxDepth: 1,
    minSamplesSplit: 2,
    minSamplesLeaf: Math.ceil((options.minSamplesLeaf * sample.rows.length) / rows.length),
    minImpurityDecrease: 0,
  };
  const trials = new SplitTrials(sample, sample.rows, options);
  const gain = trials.score(node.split!).node.gain!;
  const resampled = yield* within(0, 0.5, resample(sample, oneSplit, node, random));
  const chance = yield* within(0.5, 1, shuffledGains(sample, oneSplit, random));
  const asGood = chance.filter((each) => each >= gain - trials.tolerance).length;
  return {
    rows: sample.rows.length,
    nodeRows: rows.length,
    gain,
    ...resampled,
    shuffled: { gain: spreadOf(chance)!, trials: ROUNDS, asGood },
  };
}

function* resample(
  sample: TrainingSet,
  options: GrowOptions,
  node: TreeNode,
  random: () => number,
): Steps<Pick<Stability, "resamples" | "wins" | "rivals" | "threshold" | "heldOut">> {
  const { column } = node.split!;
  const count = sample.rows.length;
  const winners: string[] = [];
  const thresholds: number[] = [];
  const tests: { gain: number; helps: boolean }[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    const rows = sample.rows.map(() => Math.floor(random() * count)).sort();
    const stump = yield* within(round / ROUNDS, (round + 1) / ROUNDS, growTree({ ...sample, rows }, options));
    const { split, tiedWith } = stump[0];
    if (!split) continue;
    winners.push(tiedWith?.includes(column) ? column : split.column);
    if (split.column === column && split.threshold !== undefined) thresholds.push(split.threshold);
    const isDrawn = new Uint8Array(count);
    for (const row of rows) isDrawn[row] = 1;
    const leftOut = sample.rows.filter((row) => !isDrawn[row]);
    if (leftOut.length > 0) tests.push(yield* tryOn(leftOut, stump, sample, options));
  }
  const tally = rollups(winners, (all) => all.length, String).map(([name, wins]) => ({ column: name, wins }));
  const gain = spreadOf(tests.map((test) => test.gain));
  return {
    resamples: ROUNDS,
    wins: winners.filter((name) => name === column).length,
    rivals: tally
      .filter((rival) => rival.column !== column)
      .sort((a, b) => b.wins - a.wins)
      .slice(0, MOST_RIVALS),
    threshold: spreadOf(thresholds),
    heldOut: gain && { gain, trials: tests.length, helped: tests.filter(({ helps }) => helps).length },
  };
}

/** A gain is never negative, even where the rows lean the other way, so this also asks if the predictions carry over. */
function* tryOn(
  rows: Int32Array,
  stump: TreeNode[],
  sample: TrainingSet,
  options: GrowOptions,
): Steps<{ gain: number; helps: boolean }> {
  const { root, groups } = yield* groupByLeaf(stump, sample.features, rows);
  const lossOf = (node: TreeNode, some: Int32Array): number => {
    const { proper } = lossesAt(node, sample.outcome, options.criterion, Math.sqrt(root.impurity));
    return sum(some, (row) => proper(row) * (sample.weights?.[row] ?? 1));
  };
  const { gain } = new SplitTrials(sample, rows, options).score(root.split!).node;
  return {
    // A gain that is a sum over rows is scaled up, since these are only some of them.
    gain: options.criterion.gain.isImpurityDecrease ? gain! : (gain! * sample.rows.length) / rows.length,
    helps: sum(groups, (group) => lossOf(group.leaf, group.rows)) < lossOf(root, rows),
  };
}

/** The real split won a search of every column, so chance gets the same search. */
function* shuffledGains(sample: TrainingSet, options: GrowOptions, random: () => number): Steps<number[]> {
  const byGain = { ...options, criterion: { ...options.criterion, ranksByRatio: false } };
  const gains: number[] = [];
  for (let round = 0; round < ROUNDS; round++) {
    // A weight moves with its target, since class weights would otherwise stop balancing.
    const { outcome, weights } = yield* copyRows(sample, [], shuffler(random)(sample.rows.slice()));
    const growing = growTree({ ...sample, outcome, weights }, byGain);
    gains.push((yield* within(round / ROUNDS, (round + 1) / ROUNDS, growing))[0].gain ?? 0);
  }
  return gains;
}

function spreadOf(values: number[]): Spread | undefined {
  if (values.length === 0) return undefined;
  const sorted = Float64Array.from(values).sort();
  // Not interpolated, so that each threshold is one that a resample was really cut at.
  const [low, median, high] = [0.05, 0.5, 0.95].map((share) => sorted[Math.round(share * (sorted.length - 1))]);
  return { low, median, high };
}
