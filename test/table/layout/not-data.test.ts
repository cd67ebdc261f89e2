import { randomLcg } from "d3-random";
import { describe, expect, test } from "vitest";
import { kindsOf, read, repeat } from "../read";

const lines = (count, line) => `${repeat(count, line).join("\n")}\n`;
const body = (count = 60) =>
  lines(count, (n) => `${["north", "south", "east"][n % 3]},${n + 1},${2 * n},${n % 2 ? "yes" : "no"}`);
const HEADER = "region,units,sales,late\n";
/** Groups of 20 rows, each followed by its sums. */
const grouped = (groups, sums) =>
  "group,item,units,sales\n" +
  repeat(
    groups,
    (group) => `${lines(20, (n) => `G${group},item ${n % 4},${n + 1},${2 * n}`)}${sums(`G${group}`)},210,380\n`,
  ).join("");

test.each([
  ["a rule and a count of rows", `units,late\n-----,----\n${lines(60, (n) => `${n},no`)}\n(60 rows affected)\n`],
  ["rules and the header on each page", `${HEADER}------,-----,-----,----\n${body(20)}\n`.repeat(3)],
  ["a row of types", `${HEADER}string,int,int,string\n${body()}`],
  ["subtotals by name", grouped(3, (group) => `Total for ${group},`)],
  ["subtotals in the second column", grouped(3, (group) => `${group},Total`)],
  ["subtotals in another language", `${grouped(3, (group) => `${group} Ergebnis,`)}Gesamtergebnis,,630,1140\n`],
  ["subtotals with no label", grouped(3, () => ",")],
  ["a last row called All", `${HEADER}${body()}All,1830,3540,\n`],
  ["a mean", `${HEADER}${body()}Average,30.5,59,\n`],
  ["a mean below names", `pupil,mark\n${lines(60, (n) => `pupil ${n},${n}`)}Average,29.5\n`],
  ["a total and a mean", `${HEADER}${body()}Total,1830,3540,\nAverage,30.5,59,\n`],
  ["a block of statistics", `region,units\n${lines(60, (n) => `r${n % 3},${n}`)}\nMin,0\nMean,29.5\nMax,59\n`],
  ["a total with a count", `${HEADER}${body()}Total (60 items),1830,,\n`],
  ["footnotes in a sheet's padding", `${HEADER}${body()}Source: a census,,,\n* Provisional figures,,,\n`],
  ["a total above the rows", `${HEADER}Total,1830,3540,\n${body()}`],
  ["a second table under years", `${HEADER}${body()}\nmetric,2023,2024\ncost,3,4\n`],
  ["counts below a blank line", `${HEADER}${body()}\nRows,60\nSkipped,3\n`],
  ["a second table as wide", `${HEADER}${body()}\nmonth,visits,cost,open\nMay,1,2,x\nJune,3,4,y\n`],
  ["a second table in a sheet's padding", `${HEADER}${body()},,,\nSummary,,,\nmetric,value,,\nmean,4,,\n`],
])("only the data is read from a table with %s", async (_, text) => {
  const { rows, columns, notes } = await read(text);
  expect([rows, columns.filter(({ missing }) => missing > 0)]).toEqual([60, []]);
  expect(notes).not.toEqual([]);
});

test("subtotals are known by their labels past the first rows, unless rows are read literally", async () => {
  const text = grouped(30, (group) => `Summe ${group},`);
  expect([(await read(text)).rows, (await read(text, { literal: ["rows"] })).rows]).toEqual([600, 630]);
});

test.each([
  ["a brand called Total", `${HEADER}${lines(60, (n) => `${["Total", "Shell", "Total Gas"][n % 3]},${n},${n},no`)}`],
  ["a sum by chance", `kind,count,late\na,1,no\nb,2,no\nc,3,no\nd,6,\n${lines(56, (n) => `a,${n},no`)}`],
  ["values that double", `kind,count\n${lines(60, (n) => `a,${1.5 * 2 ** Math.max(0, n - 1)}e-9`)}`],
  ["the company Total last", `firm,land,sales\n${lines(59, (n) => `firm ${n},UK,${n}`)}Total,France,30\n`],
  ["a pupil called Max last", `pupil,mark\n${lines(59, (n) => `pupil ${n},${n}`)}Max,58\n`],
  ["the rating Average last", `rating,mark\n${lines(60, (n) => `${["Good", "Poor", "Average"][n % 3]},${n}`)}`],
  ["a row with only its first cell", `${HEADER}${body(59)}north,,,\n`],
  ["a blank line", `${HEADER}${body(30)}\n${body(30)}`],
])("every row is kept in a table with %s", async (_, text) => {
  const table = await read(text);
  expect([table.rows, kindsOf(table)]).toEqual([60, []]);
});

test("a first row with words for its numbers is no row of units", async () => {
  expect((await read(`${HEADER}north,unknown,unknown,yes\n${body(59)}`)).rows).toBe(60);
});

test("a long table's last row is a total if its label has the word and its figure is large enough", async () => {
  const rowsWith = async (last) => (await read(`film,gross\n${lines(500, (n) => `film ${n},${n}`)}${last}\n`)).rows;
  expect([await rowsWith("Report Total,124750"), await rowsWith("Total Recall,900")]).toEqual([500, 501]);
});

test("no row of small random counts is taken for a sum", async () => {
  const random = randomLcg(0.25);
  const below = (limit) => Math.floor(random() * limit);
  for (let run = 0; run < 400; run++) {
    const [rows, kinds, size] = [8 + below(40), 1 + below(12), 2 + below(8)];
    const counts = repeat(rows, () => 1 + below(size) ** (1 + (run % 2)));
    if (run % 3 === 0) counts.sort((a, b) => a - b);
    const text = `kind,count,late\n${lines(rows, (n) => `k${below(kinds)},${counts[n]},${["yes", "no", "no", "no", ""][below(5)]}`)}`;
    expect((await read(text)).rows, text).toBe(rows);
  }
});

describe("two rows of headings", () => {
  const namesOf = async (text) => {
    const { rows, columns } = await read(text);
    expect(rows).toBe(60);
    return columns.map(({ name }) => name);
  };

  test("keep a survey's question beside each of its choices", async () => {
    const answers = lines(60, (n) => `${n},${n % 2 ? "Bus" : ""},${n % 3 ? "Car" : ""},${n % 5 ? "yes" : "no"}`);
    expect(await namesOf(`ID,Which do you use?,,Join?\n,Bus,Car,Response\n${answers}`)).toEqual([
      "ID",
      "Which do you use? Bus",
      "Which do you use? Car",
      "Join?",
    ]);
  });

  test.each([",sales,sales,cost,cost", ",sales,,cost,"])(
    "name a data frame's columns by both levels: %s",
    async (top) => {
      const text = `${top}\n,mean,max,mean,max\nshop,,,,\n${lines(60, (n) => `s${n},${n}.5,${n},${n},${n}`)}`;
      expect(await namesOf(text)).toEqual(["shop", "sales: mean", "sales: max", "cost: mean", "cost: max"]);
    },
  );
});
