import { expect, test } from "vitest";
import { splitlens } from "./run-cli";

const TIE = ["media/samples/error-tie.csv", "--target", "colour", "--max-depth", "1", "--prune", "none"];

test("JSON has the trees as fit gives them, and the rows on which they disagree", () => {
  const { trees, rowsChanged } = JSON.parse(
    splitlens("compare", ...TIE, "--criteria", "error,gini", "--format", "json").stdout,
  );
  const fit = (criterion) => JSON.parse(splitlens("fit", ...TIE, "--criterion", criterion, "--format", "json").stdout);
  expect(trees).toEqual([fit("error"), fit("gini")]);
  // A says blue on its left and B on its right: 150 + 100 rows are left in both, and 50 are right in both.
  expect(rowsChanged).toBe(300);
});

test("text gives each choice under each criterion, and is the same on every run", () => {
  const run = () => splitlens("compare", ...TIE, "--criteria", "gini,error").stdout;
  const text = run();
  expect(text).toMatch(/A is right +Error +2nd, gain 0.125000 +tied 1st, gain 0.250000/);
  expect(text).toContain("Error ties these two splits");
  expect(run()).toBe(text);
});

test.each([
  [["--criteria", "gini"], "Choose from 2 to 4 criteria"],
  [["--criteria", "gini,variance"], "does not suit classification"],
  [["--criteria", "gini,error", "--criterion", "entropy"], "List every criterion in --criteria"],
])("%j is refused", (flags, message) => {
  expect(splitlens("compare", ...TIE, ...flags)).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});
