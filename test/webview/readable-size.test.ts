import { expect, test } from "vitest";
import { readableSize } from "../../src/webview/score/readable-size";

/** The leaves on offer, given each size's leaves and score. The last size is the chosen one. */
function offered(...scores) {
  const sizes = scores.map(([leaves, score]) => ({ leaves, score }));
  return sizes[readableSize({ sizes, preferred: sizes.length - 1 }, { validated: ({ score }) => score })]?.leaves;
}

test.each([
  ["the smallest that keeps 95% of the gain", 12, [1, 0.5], [6, 0.85], [12, 0.885], [30, 0.89], [200, 0.9]],
  ["or else the best of up to 32 leaves", 20, [1, 0], [20, 0.6], [32, 0.59], [33, 0.8], [200, 0.9]],
  ["none beside a tree that is readable", undefined, [1, 0], [4, 0.89], [32, 0.9]],
  ["none if no small tree gains anything", undefined, [1, 0], [8, -0.01], [64, 0.9]],
])("offers %s", (_rule, leaves, ...scores) => {
  expect(offered(...scores)).toBe(leaves);
});
