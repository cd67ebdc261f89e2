import type { ValueFormat } from "../model/column";
import { atMostAsFloat32, nextFloat32, shortestFloat32 } from "../model/float32";
import { formatValue } from "./format";

/** A threshold in words. The signs are those for the values below it and above it: "≤" and ">", or "<" and "≥". */
export interface Bound {
  text: string;
  below: string;
  above: string;
}

/**
 * Another library's threshold may be 2.9999998807907104, which is how "< 3" among 32-bit floats is put exactly. This
 * gives the short number, with the signs that make it true.
 */
export function wordThreshold(threshold: number, format?: ValueFormat): Bound {
  const short = format?.cuts ? shortened(threshold, format.cuts) : threshold;
  const [below, above] = short > threshold ? ["<", "≥"] : ["≤", ">"];
  return { text: formatValue(short, format), below, above };
}

function shortened(threshold: number, cuts: NonNullable<ValueFormat["cuts"]>): number {
  // A cut that is meant to be at zero lies just beside it.
  if (Math.abs(threshold) < 2e-35) return 0;
  const low = Math.fround(threshold);
  if (cuts === "float64" || atMostAsFloat32(low) !== threshold) return Number(threshold.toPrecision(15));
  const sides = [low, nextFloat32(low, 1)].map(shortestFloat32);
  const [own, other] = cuts === "float32-below" ? sides.toReversed() : sides;
  // The library's own sign stays, unless the other spares several digits.
  return String(other).length + 2 < String(own).length ? other : own;
}
