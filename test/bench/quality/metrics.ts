import { mean, median, rank, sum } from "d3-array";
import { classShares } from "../../../src/model/tree";

const prediction = (leaf) => leaf.prediction;

/** What a leaf of ours guesses, and the score of some guesses. Both tools are scored here. */
export const METRICS = {
  /** Accuracy, or R² about the test rows' mean. */
  usual: {
    guess: prediction,
    score(actual, guesses) {
      if (typeof actual[0] === "string") return mean(actual, (value, row) => Number(value === guesses[row]));
      const centre = mean(actual);
      return (
        1 - sum(actual, (value, row) => (value - guesses[row]) ** 2) / sum(actual, (value) => (value - centre) ** 2)
      );
    },
  },
  auc: {
    guess: (leaf, tree, event) => classShares(leaf)[tree.classes.indexOf(event)],
    score(actual, guesses, event) {
      // Tied guesses share their mean rank.
      const [below, above] = [rank(guesses), rank(guesses.map((guess) => -guess))];
      const events = sum(actual, (value) => Number(value === event));
      const ranks = sum(actual, (value, row) =>
        value === event ? (below[row] + actual.length - 1 - above[row]) / 2 : 0,
      );
      return (ranks - (events * (events - 1)) / 2) / (events * (actual.length - events));
    },
  },
  /** The share of Poisson deviance explained. */
  deviance: {
    guess: prediction,
    score(actual, guesses) {
      const centre = mean(actual);
      const deviance = (value, guess) => (value > 0 ? value * Math.log(value / guess) : 0) - value + guess;
      const left = sum(actual, (value, row) => deviance(value, Math.max(guesses[row], 1e-6 * centre)));
      return 1 - left / sum(actual, (value) => deviance(value, centre));
    },
  },
  /** As a share of the median target, so that tables can be averaged. Lower is better. */
  "median error": {
    guess: prediction,
    score: (actual, guesses) => median(actual, (value, row) => Math.abs(value - guesses[row])) / median(actual),
  },
};
