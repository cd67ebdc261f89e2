import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import { scratchFile, splitlens } from "./run-cli";

const file = scratchFile(
  "eight.csv",
  csvOf({ x: [1, 2, 3, 4, 5, 6, 7, 8], kind: [..."uuvuvvww"], y: [..."AABABBBB"] }),
);
const splits = (column, ...more) => splitlens("splits", file, "--target", "y", "--column", column, ...more);

test("splits gives every cut of the eight rows", () => {
  const { impurity, candidates } = JSON.parse(splits("x", "--criterion", "entropy", "--format", "json").stdout);
  expect(impurity).toBeCloseTo(0.954434, 6);
  expect(candidates.map(({ threshold }) => threshold)).toEqual([1.5, 2.5, 3.5, 4.5, 5.5, 6.5, 7.5]);
  const sixPlaces = (figure) => candidates.map((cut) => cut[figure].toFixed(6)).join(" ");
  expect(sixPlaces("weightedChildImpurity")).toBe("0.755230 0.487517 0.795566 0.405639 0.606844 0.750000 0.862075");
  expect(sixPlaces("gain")).toBe("0.199204 0.466917 0.158868 0.548795 0.347590 0.204434 0.092359");
});

test("splits lists a category's groupings as text, best first", () => {
  const lines = splits("kind").stdout.trimEnd().split("\n");
  expect(lines).toHaveLength(6);
  expect(lines[3]).toMatch(/^kind is u +0 +0\.468750 +best$/);
});

test.each([
  ["y", "is the target"],
  ["kinds", 'Did you mean "kind"?'],
])("splits refuses the column %s", (column, message) => {
  expect(splits(column)).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
});
