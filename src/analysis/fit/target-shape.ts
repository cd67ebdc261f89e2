import { min, quickselect, sum } from "d3-array";
import type { Note } from "../../model/note";
import type { TargetShape } from "../../model/validation";
import { cellsAt } from "../../tree/training-set";
import { countOf, formatCount, formatShare } from "../../wording/format";
import { RARE_SHARE } from "./class-options";

/** A tail is long when this share of the rows holds most of the variance. */
const TAIL_SHARE = 0.02;
const FEWEST_TAIL_ROWS = 2;

/** A target that the usual criterion and score would misjudge. */
export interface ShapeFinding {
  shape: TargetShape;
  /** The criterion that suits it. */
  criterion: string;
  /** Says so, for a fit that named no criterion. */
  note: Note;
}

export function classShape(classes: string[], totals: number[]): ShapeFinding | undefined {
  const least = min(totals)!;
  const share = least / sum(totals);
  if (classes.length !== 2 || !(share > 0 && share < RARE_SHARE)) return undefined;
  const message = `Only ${formatShare(share)} of rows are ${classes[totals.indexOf(least)]}, so the tree is split by entropy and judged by how well it ranks rows, not by accuracy.`;
  return { shape: "rare-event", criterion: "entropy", note: { kind: "criterion", message } };
}

/** @param isCount Whether the target counts events. With an exposure, `values` are then rates. */
export function numberShape(
  name: string,
  values: Float64Array,
  rows: Int32Array,
  isCount: boolean,
): ShapeFinding | undefined {
  const targets = cellsAt(values, rows);
  const found = (shape: TargetShape, criterion: string, message: string): ShapeFinding => ({
    shape,
    criterion,
    note: { kind: criterion === "variance" ? "outliers" : "criterion", column: name, message },
  });
  if (isCount)
    return found("counts", "poisson", `${name} is a count or a rate, so the tree is split by Poisson deviance.`);
  const tailRows = Math.max(FEWEST_TAIL_ROWS, Math.floor(TAIL_SHARE * rows.length));
  const share = varianceInTail(targets, tailRows);
  if (!(share > 0.5)) return undefined;

  const cause = `${formatCount(tailRows)} of ${countOf(rows.length, "row")} hold ${formatShare(share, 0)} of the variance of ${name}`;
  targets.sort();
  const [low, median, high] = [0.01, 0.5, 0.99].map((at) => targets[Math.round(at * (targets.length - 1))]);
  if (targets[0] < 0) return found("long-tail", "variance", `${cause}, so the tree is judged by its median error.`);
  // Logarithms would turn values near zero into a long tail of their own.
  if (targets[0] > 0 && median / low <= Math.max(10, (high / median) ** 2))
    return found(
      "long-tail",
      "log",
      `${cause}, so the tree is split on a log scale and predicts typical values, not means.`,
    );
  return found(median > 0 ? "long-tail" : "counts", "poisson", `${cause}, so the tree is split by Poisson deviance.`);
}

/** The share of the variance that the rows farthest from the mean hold. */
function varianceInTail(targets: Float64Array, tailRows: number): number {
  let mean = 0;
  for (let i = 0; i < targets.length; i++) mean += (targets[i] - mean) / (i + 1);
  const squares = targets.map((target) => (target - mean) ** 2);
  quickselect(squares, squares.length - tailRows);
  return sum(squares.subarray(-tailRows)) / sum(squares);
}
