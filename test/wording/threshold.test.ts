import { expect, test } from "vitest";
import { atMostAsFloat32, belowAsFloat32 } from "../../src/model/float32";
import { wordThreshold } from "../../src/wording/threshold";

test.each([
  [belowAsFloat32(3), "float32-below", "< 3"],
  [belowAsFloat32(Math.fround(69.8)), "float32-below", "< 69.8"],
  [atMostAsFloat32(30.5), "float32-at-most", "≤ 30.5"],
  [30.500000000000004, "float64", "≤ 30.5"],
  [0.1 + 0.2, undefined, "≤ 0.30000000000000004"],
])("%s under %s reads %s", (threshold, cuts, words) => {
  const { below, text } = wordThreshold(threshold, { cuts });
  expect(`${below} ${text}`).toBe(words);
});
