import { min, quickselect, sum } from "d3-array";
import type { Note } from "../../model/note";
import type { TargetShape } from "../../model/validation";
import { halfDeviance } from "../../tree/criteria/poisson";
import { cellsAt } from "../../tree/training-set";
import { countOf, formatCount, formatShare } from "../../wording/format";
import { RARE_SHARE } from "./class-options";

/** A tail is long when this share of the rows holds most of the variance. */
const TAIL_SHARE = 0.02;
const FEWEST_TAIL_ROWS = 2;
/** Strays are this many times the highest value outside the tail, and hold this share of the deviance. */
const STRAY = { times: 20, share: 1 / 3 };
/** Past this, Gini tends to peel off one class at a time, where entropy divides the classes into two groups. */
const MOST_CLASSES_FOR_GINI = 10;

/** A target that the usual criterion and score would misjudge. */
export interface ShapeFinding {
  /** Absent if the usual score suits it. */
  shape?: TargetShape;
  /** The criterion that suits it. */
  criterion: string;
  /** Says so, for a fit that named no criterion. */
  note: Note;
}

export function classShape(classes: string[], totals: number[]): ShapeFinding | undefined {
  if (classes.length > MOST_CLASSES_FOR_GINI) {
    const message = `There are ${formatCount(classes.length)} classes, so the tree is split by entropy, which suits many classes better than Gini.`;
    return { criterion: "entropy", note: { kind: "criterion", message } };
  }
  const least = min(totals)!;
  const share = least / sum(totals);
  if (classes.length !== 2 || !(share > 0 && share < RARE_SHARE)) return undefined;
  const message = `Only ${formatShare(share)} of rows are ${classes[totals.indexOf(least)]}, so the tree is split by entropy and judged by how well it ranks rows, not by accuracy.`;
  return { shape: "rare-event", criterion: "entropy", note: { kind: "criterion", message } };
}

/** @param known What the target is known to be. A rate is a count over an exposure. */
export function numberShape(
  name: string,
  values: Float64Array,
  rows: Int32Array,
  known: "count" | "rate" | undefined,
): ShapeFinding | undefined {
  const targets = cellsAt(values, rows);
  const found = (shape: TargetShape, criterion: string, message: string): ShapeFinding => ({
    shape,
    criterion,
    note: { kind: "criterion", column: name, message },
  });
  const byScale = (cause: string, criterion: string): ShapeFinding =>
    found(
      "long-tail",
      criterion,
      `${cause}, so the tree is split on a ${criterion} scale and predicts typical values, not means.`,
    );
  const byDeviance = (cause: string): ShapeFinding => {
    // A short exposure makes a huge rate, but gives it little weight.
    const strays = known === "rate" ? 0 : strayCount(targets);
    return strays === 0
      ? found("counts", "poisson", `${cause}, so the tree is split by Poisson deviance.`)
      : byScale(`${name} is far higher in ${countOf(strays, "row")} than in any other`, "rank");
  };
  if (known || areTallies(targets)) return byDeviance(`${name} is a count or a rate`);
  const tailRows = Math.max(FEWEST_TAIL_ROWS, Math.floor(TAIL_SHARE * rows.length));
  const share = varianceInTail(targets, tailRows);
  if (!(share > 0.5)) return undefined;

  const cause = `${formatCount(tailRows)} of ${countOf(rows.length, "row")} hold ${formatShare(share, 0)} of the variance of ${name}`;
  targets.sort();
  const [lowest, low, quartile, median, high] = [0, 0.01, 0.25, 0.5, 0.99].map(
    (at) => targets[Math.round(at * (targets.length - 1))],
  );
  // With so many zeros, as in claims or spending, no value is typical and the mean is what matters.
  if (lowest === 0 && quartile === 0) return byDeviance(cause);
  // Logarithms would turn values near zero into a long tail of their own.
  const criterion = lowest > 0 && median / low <= Math.max(10, (high / median) ** 2) ? "log" : "rank";
  return byScale(cause, criterion);
}

/** How many values, such as typing errors, stand so far above all others that they would swamp Poisson deviance too. */
function strayCount(targets: Float64Array): number {
  const positive = targets.filter((target) => target > 0);
  const top = positive.length - Math.max(FEWEST_TAIL_ROWS, Math.floor(TAIL_SHARE * positive.length));
  if (top < 1) return 0;
  const usual = quickselect(positive, top - 1)[top - 1];
  const strays = positive.filter((target) => target > STRAY.times * usual);
  if (strays.length === 0) return 0;
  const mean = sum(positive) / targets.length;
  const devianceOf = (some: Float64Array): number => sum(some, (target) => halfDeviance(target, mean));
  return devianceOf(strays) > STRAY.share * devianceOf(targets) ? strays.length : 0;
}

/** Whole numbers, often 0 and 1, that run on past the end of a rating scale, as visits or purchases do. */
function areTallies(targets: Float64Array): boolean {
  if (!targets.every((target) => target >= 0 && Number.isInteger(target))) return false;
  const shareOf = (value: number): number => sum(targets, (target) => +(target === value)) / targets.length;
  return shareOf(0) >= 0.1 && shareOf(1) >= 0.05 && targets.some((target) => target > 10);
}

/** The share of the variance that the rows farthest from the mean hold. */
function varianceInTail(targets: Float64Array, tailRows: number): number {
  let mean = 0;
  for (let i = 0; i < targets.length; i++) mean += (targets[i] - mean) / (i + 1);
  const squares = targets.map((target) => (target - mean) ** 2);
  quickselect(squares, squares.length - tailRows);
  return sum(squares.subarray(-tailRows)) / sum(squares);
}
