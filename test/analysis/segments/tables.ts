import { range } from "d3-array";

/** Rows of `[plan, rows, leavers]` groups, each with a `customer` of its own that starts with `prefix`. */
export function plansCsv(groups, prefix = "c") {
  let id = 0;
  const lines = groups.flatMap(([plan, rows, left]) =>
    range(rows).map((row) => `${prefix}${id++},${plan},${row < left ? "yes" : "no"}\n`),
  );
  return `customer,plan,left\n${lines.join("")}`;
}

export const TRAINING = plansCsv([
  ["basic", 100, 80],
  ["plus", 200, 60],
  ["pro", 100, 0],
]);

export const TEST = plansCsv(
  [
    ["basic", 10, 6],
    ["plus", 20, 14],
  ],
  "t",
);

export const RECIPE = { target: "left", prune: "none" };
export const BY_RATE = { order: "value", descending: true, page: 0 };

export function testFileOf(text) {
  return { name: "test.csv", key: text, open: async () => ({ source: new Blob([text]), overrides: {} }) };
}
