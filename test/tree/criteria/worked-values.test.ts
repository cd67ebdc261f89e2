import { expect, test } from "vitest";
import { grow, repeat } from "../tables";

/** Two children with these class counts, told apart by x. */
function children(...counts) {
  return {
    x: repeat(...counts.map(([a, b], child) => [child, a + b])),
    y: repeat(
      ...counts.flatMap(([a, b]) => [
        ["a", a],
        ["b", b],
      ]),
    ),
  };
}

test.each([
  [[50, 20], [10, 20], "gini", 0.48, 0.419048, 0.060952],
  [[50, 20], [10, 20], "entropy", 0.970951, 0.879673, 0.091277],
  [[300, 100], [100, 300], "gini", 0.5, 0.375, 0.125],
  [[300, 100], [100, 300], "entropy", 1, 0.811278, 0.188722],
  [[300, 100], [100, 300], "error", 0.5, 0.25, 0.25],
  [[200, 400], [200, 0], "gini", 0.5, 0.333333, 0.166667],
  [[200, 400], [200, 0], "log_loss", 1, 0.688722, 0.311278],
  [[200, 400], [200, 0], "error", 0.5, 0.25, 0.25],
  [[3, 5], [4, 3], "gini", 0.497778, 0.478571, 0.019206],
  [[3, 5], [4, 3], "entropy", 0.996792, 0.968805, 0.027987],
  [[3, 2], [5, 5], "gini", 0.497778, 0.493333, 0.004444],
  [[3, 2], [5, 5], "entropy", 0.996792, 0.990317, 0.006475],
])("%j and %j under %s", (left, right, criterion, impurity, weightedChild, gain) => {
  const [root] = grow(children(left, right), { criterion }).nodes;
  expect(root.impurity).toBeCloseTo(impurity, 6);
  expect(root.weightedChildImpurity).toBeCloseTo(weightedChild, 6);
  expect(root.gain).toBeCloseTo(gain, 6);
});

test("gain ratio divides by the entropy of the child sizes", () => {
  const [root] = grow(children([50, 20], [10, 20]), { criterion: "gain-ratio" }).nodes;
  expect(root.gain / root.splitInformation).toBeCloseTo(0.103572, 6);
});

test("gini and entropy prefer B, and error ties it with A", () => {
  const data = {
    A: repeat([0, 300], [1, 100], [0, 100], [1, 300]),
    B: repeat([0, 200], [1, 200], [0, 400]),
    y: repeat(["a", 400], ["b", 400]),
  };
  const root = (criterion) => grow(data, { criterion }).nodes[0];
  expect(root("gini")).toMatchObject({ split: { column: "B" }, tiedWith: undefined });
  expect(root("entropy")).toMatchObject({ split: { column: "B" }, tiedWith: undefined });
  expect(root("error")).toMatchObject({ split: { column: "A" }, tiedWith: ["B"] });
});

test("the eight rows", () => {
  const data = { x: [1, 2, 3, 4, 5, 6, 7, 8], y: [..."AABABBBB"] };
  expect(grow(data).nodes[0].impurity).toBe(0.46875);
  const [root] = grow(data, { criterion: "entropy" }).nodes;
  expect(root.split.threshold).toBe(4.5);
  expect(root.impurity).toBeCloseTo(0.954434, 6);
  expect(root.weightedChildImpurity).toBeCloseTo(0.405639, 6);
  expect(root.gain).toBeCloseTo(0.548795, 6);
});

test("the regression example", () => {
  const [root] = grow({ x: [1, 2, 3, 4, 5, 6, 7, 8], y: [-6, -4, -2, 0, 3, 5, 7, 9] }).nodes;
  expect(root).toMatchObject({ impurity: 25.25, weightedChildImpurity: 5, gain: 20.25, split: { threshold: 4.5 } });
});
