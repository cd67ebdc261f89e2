import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { toText } from "../../../src/export/text";
import { listLevels } from "../../../src/wording/tree";
import { csvOf, engineFor } from "../../analysis/fit-text";
import { fitSaved, predictText } from "../../analysis/predict/portable";
import { readColumn, repeat } from "../read";

const SCALE = ["Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"];
const ordered = (order) => ({ types: [{ column: "x", type: "category" as const, order }] });

async function treeOf(data, read, choices = {}) {
  const { engine } = await engineFor(csvOf(data), read);
  return engine.fit({ target: "y", prune: "none", read, ...choices });
}

test("a split reads as at least some category, and takes one that no row had", async () => {
  const places = repeat(40, (row) => row % 4);
  const data = { x: places.map((place) => SCALE[place]), y: places.map((place) => (place >= 3 ? "stay" : "go")) };
  const saved = await fitSaved(csvOf(data), { target: "y", read: ordered(SCALE) });
  expect(toText(saved.tree)).toContain("x is at least Agree → stay");
  expect(toText(saved.tree)).toContain("x is at most Neutral → go");
  expect((await predictText(saved, "x\nStrongly agree\nagree\nNeutral\n")).predictions).toEqual(["stay", "stay", "go"]);
});

test.each([1, 2, 3, 4, 5, 6])("the tree is the one that the categories' ranks give, with seed %i", async (seed) => {
  const random = randomLcg(seed / 10);
  const ranks = repeat(80, () => (random() < 0.1 * (seed % 2) ? null : Math.floor(random() * SCALE.length)));
  const y = ranks.map((rank) => (Math.sin(seed * (rank ?? 7)) + random()).toFixed(3));
  const leavesOf = ({ nodes }) => nodes.map(({ rows, impurity }) => `${rows} ${impurity.toFixed(9)}`).sort();
  const byName = await treeOf({ x: ranks.map((rank) => SCALE[rank]), y }, ordered(SCALE), { maxDepth: 2 });
  expect(leavesOf(byName)).toEqual(leavesOf(await treeOf({ x: ranks, y }, {}, { maxDepth: 2 })));
});

test("a category with no place in the order is missing, with a note", async () => {
  const column = await readColumn(["agree", "No view", "disagree"], ordered(["Disagree", "Agree"]));
  expect(column).toMatchObject({
    levels: ["disagree", "agree"],
    cells: ["agree", null, "disagree"],
    kinds: ["unordered"],
  });
  await expect(readColumn(["a", "b"], ordered(SCALE))).rejects.toThrow("none of the categories in its order");
});

test("bands are listed by their numbers", () => {
  expect(listLevels(["$100,000 - $149,999", "$150k+", "$50,000 - $99,999", "Under $50,000"])).toBe(
    "Under $50,000, $50,000 - $99,999, $100,000 - $149,999 or $150k+",
  );
});
