import type { AtNode } from "./inspection";
import type { Stability } from "./stability";
import type { TreeSize } from "../model/validation";

/** The tree's figure, and the same for always guessing the majority or the mean. */
export interface Figure {
  tree: number;
  baseline: number;
}

/** Amounts are rows or, in a weighted report, weight. A ratio is absent when there is nothing to divide by. */
export interface ClassScore {
  /** Its index in the classes. */
  label: number;
  name: string;
  actual: number;
  precision?: number;
  recall?: number;
  /** This class against the rest. */
  auc?: number;
}

interface AnyReport {
  rows: number;
  weighted: boolean;
}

/** A share of the rows, taken from the highest rate down, and the share of the event that lies in them. */
export type GainsPoint = [rows: number, captured: number];

export interface ClassReport extends AnyReport {
  task: "classification";
  accuracy: Figure;
  balancedAccuracy: Figure;
  /** The plain mean of the classes' AUCs. */
  auc?: number;
  /** For the event, if the tree has one and the rows hold it. `rate` is its share of them. */
  gains?: { event: string; rate: number; topTenth: number; curve: GainsPoint[] };
  /** With costs: their mean over the rows, beside always predicting the cheapest class. */
  cost?: Figure;
  /** Those that occur or are predicted, largest first. */
  classes: ClassScore[];
  /** `amounts[actual][predicted]`. If not every class is named, a last row and column pool the others. */
  confusion: { names: string[]; amounts: number[][] };
  /** The largest cells off the whole matrix's diagonal. */
  mistakes: { actual: string; predicted: string; amount: number }[];
}

export interface NumberReport extends AnyReport {
  task: "regression";
  /** 1 − the squared error ÷ the baseline's. */
  r2: Figure;
  rmse: Figure;
  mae: Figure;
  /** For a long tail. */
  medianError?: Figure;
  /** For counts: 1 − the Poisson deviance ÷ the baseline's. */
  devianceExplained?: number;
  /** Every row, or an even sample of them. */
  points: [actual: number, predicted: number][];
}

/** How well a tree predicts some rows. */
export type ScoreReport = ClassReport | NumberReport;

export interface SizePath {
  /** Smallest first. A long path is thinned out, alike whichever size is in use. */
  sizes: TreeSize[];
  /** The index of the size that validation chose. */
  preferred: number;
}

export interface ShuffleImportance {
  column: string;
  /** How much held-out Brier score or the criterion's loss rises when the column is shuffled, as a share of the baseline's. */
  rise: number;
  /** Its standard error over rows. */
  error: number;
}

type Nothing = Record<string, never>;

export interface ScoreQueries {
  /** On held-out rows if the tree is validated, and otherwise on its training rows. */
  scoreReport(request: Nothing): { heldOut: boolean; report: ScoreReport };
  /** Of the tree before any steering. Null when nothing was held out. */
  sizePath(request: Nothing): SizePath | null;
  /** For the columns that the folds' trees use. Null unless the tree is validated. */
  shuffleImportance(request: Nothing): { rows: number; columns: ShuffleImportance[] } | null;
  /** Null for a leaf. */
  stability(request: AtNode): Stability | null;
}
