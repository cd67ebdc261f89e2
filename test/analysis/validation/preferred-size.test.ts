import { expect, test } from "vitest";
import { sizeByLoss } from "../../../src/analysis/validation/preferred-size";

const sizesOf = (losses, gapError) =>
  losses.map((validatedLoss, size) => ({ validatedLoss, gapError, leaves: 4 ** size }));

test.each([
  ["a gap within noise is given up", [1, 0.6, 0.52, 0.5], 0.03, 2, 3],
  ["so is a sure gap of under a point", [1, 0.6, 0.511, 0.509, 0.5], 0, 3, 4],
  ["but not where it is most of the loss that is left", [1, 0.1, 0.009, 0.0024, 0.002], 0, 3, 4],
  ["nor where it is much of a weak pattern", [1, 0.975, 0.971, 0.97], 0, 2, 3],
  ["nor for a tree of under eight leaves", [1, 0.505, 0.5], 0, 2, 2],
  ["a pattern within noise is none", [1, 0.98, 0.97], 0.04, 0, 0],
])("%s", (_, losses, gapError, usual, close) => {
  const sizes = sizesOf(losses, gapError);
  expect([sizeByLoss(sizes, "usual"), sizeByLoss(sizes, "close")]).toEqual([usual, close]);
});
