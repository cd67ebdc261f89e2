import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { childFor } from "../../src/model/condition";
import { toText } from "../../src/export/text";
import { fitText } from "./fit-text";

const FOLDER = "test/fixtures/cases";
const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const depots = (parity) => Array.from({ length: 20 }, (_, index) => `D${String(2 * index + parity).padStart(2, "0")}`);

/** From INDEX.tsv: the target, the number of leaves, and for some values of the one feature, their leaf and its rows. */
const CASES = {
  "class-order": [
    "ripeness",
    3,
    [
      [2, "unripe", 10],
      [5, "fresh", 10],
      [9, "rotten", 10],
    ],
  ],
  "branches-swapped": [
    "lamp",
    2,
    [
      [1, "lit", 10],
      [0, "dark", 20],
    ],
  ],
  "tiny-features": [
    "state",
    2,
    [
      [2e-9, "clean", 20],
      [6e-9, "tainted", 20],
    ],
  ],
  "rounded-thresholds": [
    "fit",
    3,
    [
      [4.250011, "loose", 10],
      [4.250014, "snug", 10],
      [4.250017, "tight", 10],
    ],
  ],
  "midpoint-overflow": [
    "band",
    2,
    [
      [1.2e308, "low", 10],
      [1.6e308, "high", 10],
    ],
  ],
  "missing-is-the-signal": [
    "status",
    2,
    [
      [null, "waived", 10],
      [25, "paid", 20],
    ],
  ],
  "tiny-target": [
    "leak",
    2,
    [
      [2, 2e-10, 20],
      [3, 8e-10, 20],
    ],
  ],
  "pure-node-splits": [
    "rate",
    2,
    [
      [1, 0.1, 30],
      [3, 0.1, 30],
      [4, 0.7, 30],
      [6, 0.7, 30],
    ],
  ],
  "single-leaf": ["result", 1, [[1, "keep", 30]]],
  "na-is-a-category": [
    "plan",
    2,
    [
      ["NA", "monthly", 10],
      ["EU", "yearly", 30],
      ["AS", "yearly", 30],
      [null, "yearly", 30],
    ],
  ],
  "special-characters": [
    "grade",
    3,
    [
      ['<2" (thin)', "R&D <new>", 10],
      ['2"-4" {mid}', "A|B #1; ok", 10],
      ['>4" \\ wide', "end", 10],
    ],
  ],
  "markdown-labels": [
    "tier",
    3,
    [
      ["1. draft", "1. gold", 10],
      ["2. review", "- none", 10],
      ["+ extra", "*star*", 10],
    ],
  ],
  bom: [
    "kind",
    2,
    [
      [2, "bird", 10],
      [6, "insect", 10],
    ],
  ],
  "many-classes": ["month", 12, MONTHS.map((month, index) => [15 + 30 * index, month, 5])],
  "many-categories": [
    "cost",
    2,
    [...depots(0).map((depot) => [depot, 10.5, 60]), ...depots(1).map((depot) => [depot, 30.5, 60])],
  ],
};

const fitCase = (name, target, prune) => fitText(readFileSync(`${FOLDER}/${name}.csv`), { target, prune });

test("every table has its test", () => {
  const names = readdirSync(FOLDER).flatMap((file) => file.match(/(.*)\.csv$/)?.[1] ?? []);
  expect(names.sort()).toEqual([...Object.keys(CASES), "one-class"].sort());
});

test.each(Object.entries(CASES))("%s", async (name, [target, leaves, routes]) => {
  const tree = await fitCase(name, target, "none");
  expect(tree.leaves).toBe(leaves);
  for (const [value, prediction, rows] of routes) {
    let [node] = tree.nodes;
    while (node.split) node = tree.nodes[node.children[childFor(node.split, value)]];
    expect(node).toMatchObject({ prediction, rows });
  }
  expect(toText(tree)).not.toMatch(/NaN|Infinity|undefined|[≤>→] 0(?![.\d])/);
});

test("one-class", async () => {
  await expect(fitCase("one-class", "verdict", "none")).rejects.toThrow("verdict has only one value (ok)");
});
