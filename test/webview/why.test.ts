import { expect, test } from "vitest";
import { wordWhy } from "../../src/webview/inspector/why";
import { csvOf, engineFor } from "../analysis/fit-text";
import { repeat } from "../tree/tables";

async function whyOf(data, options = {}, positions = []) {
  const { engine } = await engineFor(csvOf(data));
  const recipe = { target: "y", prune: "none", ...options };
  const tree = await engine.fit(recipe);
  const ask = (name) => engine.query(recipe, name, { positions, limit: 5 });
  return wordWhy(await ask("nodeDetail"), await ask("rivals"), tree);
}

const tie = {
  A: repeat([1, 300], [2, 100], [1, 100], [2, 300]),
  B: repeat([1, 200], [2, 200], [1, 400]),
  y: repeat(["p", 400], ["q", 400]),
};

test("a winner is set against the runner-up", async () => {
  // Gains of 1/6 and 1/8.
  expect(await whyOf(tie, { event: "q" })).toBe("B won: it separates 67% from 0% “q”, with 33% more gain than A.");
});

test("a tie, a lone column, a split without gain and a leaf each say so", async () => {
  expect(await whyOf(tie, { criterion: "error" })).toMatch(/^A separates .* won a tie with B by coming first\.$/);
  const line = { x: [1, 2, 3, 4], y: [1.5, 1.5, 7.5, 7.5] };
  expect(await whyOf(line, { task: "regression" })).toMatch(/mean 1\.5 from mean 7\.5, and no other column can split/);
  expect(await whyOf(line, { task: "regression" }, [0])).toBe("This is a leaf. Every row here has the same value.");
  expect(await whyOf({ a: [0, 0, 1, 1], b: [0, 1, 0, 1], y: [..."pqqp"] })).toMatch(/^No split gains anything here/);
});
