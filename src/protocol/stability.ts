/** The 5th, 50th and 95th percentile. */
export interface Spread {
  low: number;
  median: number;
  high: number;
}

/** How one node's split stands up to resampling its rows and to shuffling their targets. */
export interface Stability {
  /** How many rows were used, which on a large node is a sample of `nodeRows`. */
  rows: number;
  nodeRows: number;
  resamples: number;
  /** The resamples in which the node's column won or tied for first. */
  wins: number;
  /** The columns that won most of the others. */
  rivals: { column: string; wins: number }[];
  /** Over the resamples that were cut at a threshold of the node's column. */
  threshold?: Spread;
  /** The gain of the node's own split on the rows used. */
  gain: number;
  /** Each resample's split, of whichever column, on the rows that the resample left out. */
  heldOut?: { gain: Spread; trials: number; helped: number };
  /** The best gain of any column with the targets shuffled, and how often it reached `gain`. */
  shuffled: { gain: Spread; trials: number; asGood: number };
}

export type Steadiness = "chance" | "fragile" | "contested" | "stable";

/** The first doubt that the figures raise, gravest first. */
export function judgeStability({ wins, resamples, heldOut, shuffled }: Stability): Steadiness {
  // The real targets count as one more shuffle, which makes this a permutation test at the 5% level.
  if ((shuffled.asGood + 1) / (shuffled.trials + 1) > 0.05) return "chance";
  if (heldOut && heldOut.helped < 0.7 * heldOut.trials) return "fragile";
  return wins < 0.7 * resamples ? "contested" : "stable";
}
