import { range } from "d3-array";
import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import { scratchFile, splitlens } from "./run-cli";

const rows = range(200);
const file = scratchFile(
  "plans.csv",
  csvOf({
    "=plan": rows.map((row) => (row % 2 ? "basic" : "pro")),
    left: rows.map((row) => (row % 2 && row % 10 !== 1 ? "yes" : "no")),
  }),
);
const segments = (...more) => splitlens("segments", file, "--target", "left", ...more).stdout;

test("segments gives each leaf's observed rate, and a more cautious one for new rows", () => {
  const [top, bottom] = JSON.parse(segments("--format", "json")).segments;
  // The step from 0.4 is 0.4, with noise 0.24 ÷ 100 × ½. Chance explains 2 ln 10 + 4 ÷ π = 5.878 times that noise.
  const estimate = expect.closeTo(0.4 + 0.4 * (1 - (5.878 * 0.0012) / 0.16), 4);
  expect(top).toMatchObject({ leaf: 1, rule: "=plan is not pro", rows: 100, observed: 0.8, estimate });
  expect(bottom).toMatchObject({ observed: 0, low: 0 });
  expect(JSON.parse(segments("--format", "json", "--event", "no")).segments[0].observed).toBe(1);
});

test("as text it names what is measured, and as CSV a rule is no formula", () => {
  expect(segments()).toMatch(
    /^Rate of left = yes: 40% over all rows\n\n.*\n +1 +100 +80% +78.2% .* =plan is not pro\n/,
  );
  expect(segments("--format", "csv")).toMatch(
    /^leaf,rule,rows,observed,estimate,low,high\n1,'=plan is not pro,100,0.8,/,
  );
});
