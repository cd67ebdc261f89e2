import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { predictFile } from "../../src/analysis/predict/predict-file";
import { engineFor } from "../analysis/fit-text";
import { cellsOf, read } from "./read";

const bytesOf = (name) => readFileSync(`test/fixtures/as-saved/${name}.csv`);
const seconds = (hours, minutes, rest) => 3600 * hours + 60 * minutes + rest;

async function fitted(name, target, options = {}) {
  const { engine } = await engineFor(bytesOf(name), options);
  return engine.fitModel({ target, prune: "none", read: options });
}

async function predicted(model, bytes, options = {}) {
  const { csv } = await predictFile(model, new Blob([bytes]), options);
  const [header, ...rows] = (await Array.fromAsync(csv)).join("").trim().split(/\r?\n/);
  return rows.map((row) => row.split(",")[header.split(",").indexOf("prediction")]);
}

/** From INDEX.tsv: the target, the first split's column, the values on either side of it, and its children's rows. */
test.each([
  ["qualtrics-three-headers", "Q3", "Q1", [5, 6], [60, 60]],
  ["sqlcmd-dashes", "status", "balance", [395, 400], [60, 60]],
  ["durations-over-24h", "breached", "time_to_close", [seconds(24, 6, 42), seconds(24, 30, 30)], [60, 60]],
  ["below-detection-limit", "action", "lead_ugl", [4, 4.1], [60, 60]],
  ["dr-cr-amounts", "flow", "amount", [-13.5, 13.5], [60, 60]],
  ["units-in-cells", "verdict", "latency", [98.5, 100], [60, 60]],
  ["equals-quoted", "restock", "units", [69, 70], [60, 60]],
  ["analytics-second-table", "Page Value", "Pageviews", [69, 70], [60, 60]],
  ["zone-abbreviation", "form", "Timestamp", [Date.UTC(2025, 2, 5, 20, 23), Date.UTC(2025, 2, 6, 21)], [60, 60]],
  ["sas-datetime", "protocol", "visit_dt", [Date.UTC(2025, 2, 5, 15, 23), Date.UTC(2025, 2, 6, 16)], [60, 60]],
  ["accounting-format", "state", "balance", [-55.5, 0], [40, 80]],
  ["mostly-suppressed", "share", "size", [1050, 1060], [24, 24]],
  ["mixed-booleans", "renewed", "tenure", [59, 60], [60, 60]],
  ["subtotals", "sales", "units", [69, 70], [60, 60]],
  ["census-sentinel", "median_rent", "rooms", [4.95, 5], [58, 59]],
])("%s splits where its clean table does", async (name, target, column, [below, above], rows) => {
  const { nodes } = (await fitted(name, target)).tree;
  const { split, children } = nodes[0];
  expect([split.column, split.sawMissing, children.map((child) => nodes[child].rows)]).toEqual([column, false, rows]);
  expect(split.threshold).toBeGreaterThanOrEqual(below);
  expect(split.threshold).toBeLessThan(above);
});

test.each([
  ["qualtrics-three-headers", "Q3", ["No", "Yes"], "Lines 2 and 3"],
  ["surveymonkey-two-headers", "Would you join the scheme?", ["Join", "Skip"], "Line 2"],
  ["surveymonkey-two-headers", "Do you cycle to work?", ["No", "Yes"], "Line 2"],
  ["sqlcmd-dashes", "status", ["closed", "open"], "line 2"],
  ["mixed-booleans", "renewed", ["FALSE", "TRUE"], "true and false"],
  ["equals-quoted", "store", ["0012", "0047", "0090"], ""],
])("%s has only its own categories in %s", async (name, column, levels, note) => {
  const table = await read(bytesOf(name));
  expect([table.rows, table.columns.find(({ name }) => name === column)]).toMatchObject([120, { levels, missing: 0 }]);
  expect(table.notes.map(({ message }) => message).join()).toContain(note);
});

test.each([
  ["backslash-quotes", "backslash", 'shelf "tall", oak', 20],
  ["tsv-leading-quote", "none", '"Blue" edition', 8],
] as const)("%s is refused with an override that works", async (name, quotes, cell, count) => {
  await expect(read(bytesOf(name))).rejects.toMatchObject({ details: { remedy: { quotes } } });
  const { rows, columns } = await read(bytesOf(name), { quotes });
  expect([rows, columns.flatMap<unknown>(cellsOf).filter((each) => each === cell).length]).toEqual([120, count]);
});

test.each([
  ["boolean-spelling", "offer", {}, "gold basic gold basic gold basic"],
  ["zip-zeros-lost", "depot", {}, "coast coast inland inland inland inland"],
  ["percent-then-fraction", "y", { percent: "fraction" }, "high high low"],
])("%s is predicted in its other spelling", async (name, target, options, classes) => {
  expect(await predicted(await fitted(name, target), bytesOf(`${name}-new`), options)).toEqual(classes.split(" "));
});
