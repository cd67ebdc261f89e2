import { range } from "d3-array";
import { randomLcg, randomLogNormal } from "d3-random";
import { expect, test } from "vitest";
import { csvOf, fitText } from "../fit-text";

const ROWS = range(300);
const notesOn = async (data, kind) =>
  (await fitText(csvOf(data), { target: "y" })).notes.filter((note) => note.kind === kind).map(({ column }) => column);

test.each([
  ["ticket", true, (row) => 10_001 + row],
  ["CustomerID", true, (row) => 500 + Math.floor(row / 3)],
  ["patient id", true, (row) => `p${Math.floor(row / 5)}`],
  ["store_id", false, (row) => row % 12],
  ["built", false, (row) => 1700 + row],
  ["kelvin", false, (row) => 20 + row],
  ["day", false, (row) => 500 + row],
])("in a file sorted by its target, %s is an identifier: %s", async (name, expected, cell) => {
  const data = { [name]: ROWS.map(cell), a: ROWS.map((row) => row % 7), y: ROWS.map((row) => (row < 150 ? "p" : "q")) };
  expect(await notesOn(data, "identifier")).toEqual(expected ? [name] : []);
});

test("a skewed target in another unit is a leak, and a strong predictor of it is not", async () => {
  const draw = randomLogNormal.source(randomLcg(0.3));
  const y = ROWS.map(draw(0, 2.5));
  const [a, error] = [ROWS.map((row) => row % 7), draw(0, 0.4)];
  expect(await notesOn({ cents: y.map((value) => value * 100), a, y }, "leak")).toEqual(["cents"]);
  expect(await notesOn({ size: y.map((value) => value * error()), a, y }, "leak")).toEqual([]);
});
