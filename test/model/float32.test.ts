import * as fc from "fast-check";
import { expect, test } from "vitest";
import { atMostAsFloat32, belowAsFloat32, nextFloat64 } from "../../src/model/float32";
import { wordThreshold } from "../../src/wording/threshold";

const cuts = fc.oneof(
  fc.double({ min: -1e38, max: 1e38, noNaN: true }),
  fc.float({ min: -1024, max: 1024, noNaN: true }),
  fc.integer(),
);

test("a threshold is the last 64-bit float that passes the 32-bit test", async () => {
  const isLast = (threshold, passes) => passes(threshold) && !passes(nextFloat64(threshold, 1));
  await fc.assert(
    fc.property(
      cuts,
      (cut) =>
        isLast(atMostAsFloat32(cut), (value) => Math.fround(value) <= cut) &&
        isLast(belowAsFloat32(cut), (value) => Math.fround(value) < Math.fround(cut)),
    ),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  [belowAsFloat32(3), "float32-below", "< 3"],
  [belowAsFloat32(0.45168546), "float32-below", "< 0.45168546"],
  [belowAsFloat32(0), "float32-below", "< 0"],
  [atMostAsFloat32(30.5), "float32-at-most", "≤ 30.5"],
  // scikit-learn prints this one as "<= 2.45", but sends 2.45 itself to the right.
  [atMostAsFloat32(2.449999988079071), "float32-at-most", "< 2.45"],
  [2.5000000000000004, "float64", "≤ 2.5"],
  [1.0000000180025095e-35, "float64", "≤ 0"],
  [2.5000000000000004, undefined, "≤ 2.5000000000000004"],
])("%d, compared as %s, reads %s", (threshold, cuts, words) => {
  const { below, text } = wordThreshold(threshold, { cuts });
  expect(`${below} ${text}`).toBe(words);
});
