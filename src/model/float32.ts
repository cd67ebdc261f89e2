const view = new DataView(new ArrayBuffer(8));

/** The 32-bit float beside a finite one: above it for a `step` of 1, and below for -1. */
export function nextFloat32(value: number, step: 1 | -1): number {
  if (value === 0) return step * 2 ** -149;
  view.setFloat32(0, value);
  view.setUint32(0, view.getUint32(0) + step * Math.sign(value));
  return view.getFloat32(0);
}

/** The same among 64-bit floats. */
export function nextFloat64(value: number, step: 1 | -1): number {
  if (value === 0) return step * Number.MIN_VALUE;
  view.setFloat64(0, value);
  view.setBigUint64(0, view.getBigUint64(0) + BigInt(step * Math.sign(value)));
  return view.getFloat64(0);
}

/** The threshold t for which `x <= t` exactly when `Math.fround(x) <= cut`. */
export function atMostAsFloat32(cut: number): number {
  const rounded = Math.fround(cut);
  if (!Number.isFinite(rounded)) return rounded;
  const low = rounded > cut ? nextFloat32(rounded, -1) : rounded;
  const halfway = (low + nextFloat32(low, 1)) / 2;
  // A tie rounds to the even float, which may be either.
  return Math.fround(halfway) === low || !Number.isFinite(halfway) ? halfway : nextFloat64(halfway, -1);
}

/** The threshold t for which `x <= t` exactly when `Math.fround(x) < Math.fround(cut)`. */
export function belowAsFloat32(cut: number): number {
  const rounded = Math.fround(cut);
  return Number.isFinite(rounded) ? atMostAsFloat32(nextFloat32(rounded, -1)) : rounded;
}

/** The number with the fewest digits that rounds to a 32-bit float. */
export function shortestFloat32(value: number): number {
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return Number(value.toPrecision(9));
}
