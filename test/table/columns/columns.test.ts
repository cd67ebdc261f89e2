import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { NumberParser } from "../../../src/table/columns/cells/numbers";
import { cellsOf, kindsOf, read, readColumn, repeat } from "../read";

const utc = (text) => Date.parse(`${text}Z`);

describe("numbers", () => {
  test.each([
    [["1,5", "-0,25", "3"], [1.5, -0.25, 3], undefined],
    [["1,234.5", "12,34,567", "1'000"], [1234.5, 1234567, 1000], undefined],
    [["1.234,5", "1 000", "2\u202f000,5"], [1234.5, 1000, 2000.5], undefined],
    [["$1,200 ", "-$3.50", "($4)", "$(5)", "$-6", "$ -"], [1200, -3.5, -4, -5, -6, 0], { prefix: "$" }],
    [["3,50 €", "1.200 €"], [3.5, 1200], { suffix: "€" }],
    [["１２", "３．５"], [12, 3.5], undefined],
    [["42%", "-3.5 %", "+1%"], [42, -3.5, 1], { suffix: "%" }],
    [["1e3", "-2.5E-2", ".5", "5.", "−7", "8-", "-0"], [1000, -0.025, 0.5, 5, -7, -8, 0], undefined],
    [["1", "", "NA", "n/a", "NaN", "null", "None", "?", "-", "#DIV/0!"], [1, ...repeat(9, () => null)], undefined],
  ])("%j", async (cells, values, format) => {
    const column = await readColumn(cells);
    expect([column.type, column.cells, column["format"], column.kinds]).toEqual(["number", values, format, []]);
  });

  test("every plain decimal equals what Number gives", async () => {
    const spelling = new NumberParser("point", true);
    const decimal = fc.stringMatching(/^[-+]?\d{1,19}(\.\d{0,19})?$/);
    const short = fc.stringMatching(/^-?\d{1,8}\.\d{1,8}$/);
    await fc.assert(
      fc.property(fc.oneof(decimal, short), (text) => Object.is(spelling.parse(text), Number(text) + 0)),
      { seed: 1, numRuns: 20_000 },
    );
  });

  test("1,234 is settled by the column, then by the file, and otherwise pointed out", async () => {
    expect(await readColumn(["1,234", "5,678"])).toMatchObject({ cells: [1234, 5678], kinds: ["ambiguous-number"] });
    expect(await readColumn(["1,234"], {}, ";")).toMatchObject({ cells: [1.234], kinds: ["ambiguous-number"] });
    expect(await readColumn(["1,234"], { decimal: "comma" })).toMatchObject({ cells: [1.234], kinds: [] });
    expect(await readColumn(["1.234", "5.678"])).toMatchObject({ cells: [1.234, 5.678], kinds: [] });
    const table = await read("a;b\n1.234;0,5\n999;1,5\n");
    expect([cellsOf(table.columns[0]), table.notes]).toMatchObject([[1234, 999], [{ remedy: { decimal: "point" } }]]);
  });

  test.each([
    ["1,234", "1,5", "number", 1.234],
    ["1.234", "1.234.567", "number", 1234],
    ["7", "0,5", "number", 7],
    ["", "word", "category", null],
    ["", "2024-01-31", "date", null],
    ["12", "012", "category", "12"],
    ["01/02/2024", "13/02/2024", "date", utc("2024-02-01T00:00")],
    ["01/02/2024", "01/13/2024", "date", utc("2024-01-02T00:00")],
  ])("many of %j are decided by a last %j", async (common, last, type, first) => {
    const column = await readColumn([...repeat(1000, () => common), last]);
    expect([column.type, column.cells[0], column.cells[1000] === null, column.kinds]).toEqual([type, first, false, []]);
  });

  test("words at the top do not make a long column of numbers text", async () => {
    expect(await readColumn(repeat(9000, (row) => (row < 300 ? "tbd" : `${row}`)))).toMatchObject({ missing: 300 });
  });

  test("a few invalid words become missing, with their count and first line", async () => {
    const column = await readColumn(repeat(100, (row) => ({ 40: "oops", 70: "0x1F", 80: "1e999" })[row] ?? `${row}`));
    expect([column.type, column.missing]).toEqual(["number", 3]);
    expect(column.notes[0].message).toMatch(/3 cells .* "oops" on line 42/);
  });

  test("mixed currencies are pointed out", async () => {
    expect((await readColumn(["$1", "€2"])).kinds).toEqual(["mixed-units"]);
  });
});

describe("dates", () => {
  test.each([
    ["2024-03-15", "2024-03-15T00:00"],
    ["2024/3/15 7:05", "2024-03-15T07:05"],
    ["2024-03-15T10:20:30.250Z", "2024-03-15T10:20:30.250"],
    ["2024-03-15 10:00:00+05:30", "2024-03-15T04:30"],
    ["15.03.2024", "2024-03-15T00:00"],
    ["3/15/24 12:30 AM", "2024-03-15T00:30"],
    ["3/15/1999, 1:00:00 pm", "1999-03-15T13:00"],
    ["15-Mar-75", "1975-03-15T00:00"],
    ["15MAR2024", "2024-03-15T00:00"],
    ["March 1st, 2024", "2024-03-01T00:00"],
    ["August 2, 2024", "2024-08-02T00:00"],
    ["Sept 2, 2024", "2024-09-02T00:00"],
    ["Fri, 15 Mar 2024 10:00:00 GMT", "2024-03-15T10:00"],
    ["2024-03", "2024-03-01T00:00"],
    ["18:30", "1970-01-01T18:30"],
  ])("%s", async (cell, moment) => {
    expect(await readColumn([cell])).toMatchObject({ type: "date", cells: [utc(moment)], kinds: [] });
  });

  test("an open order is pointed out, unless it is given", async () => {
    expect(await readColumn(["01/02/2024"])).toMatchObject({
      cells: [utc("2024-01-02T00:00")],
      kinds: ["ambiguous-date"],
    });
    expect(await readColumn(["01/02/03"], { dateOrder: "ymd" })).toMatchObject({
      cells: [utc("2001-02-03T00:00")],
      kinds: [],
    });
  });

  test("another column suggests the order", async () => {
    const table = await read("from,to\n01/02/2024,25/02/2024\n");
    expect([cellsOf(table.columns[0]), kindsOf(table)]).toEqual([[utc("2024-02-01T00:00")], ["ambiguous-date"]]);
  });

  test("a day that does not exist is invalid", async () => {
    const column = await readColumn([...repeat(9, (row) => `2023-02-1${row}`), "2023-02-29"]);
    expect([column.missing, column.kinds]).toEqual([1, ["stray"]]);
  });
});

describe("categories", () => {
  test.each([
    [["007", "7", "12"]],
    [["9007199254740993", "9007199254740992"]],
    [["True", "False"]],
    [["1", "2", "3+", "3+"]],
    [["1.2.3", "1.10.12"]],
    [["EU", "NA", "AS"]],
    [["None", "Mild", "Severe"]],
    [["None", "None"]],
    [["AA", "Aa", "aa"]],
    [["aB3x", "Ab3X"]],
    [["a", "A", "b"]],
  ])("%j stay as they are", async (cells) => {
    expect(await readColumn(cells)).toMatchObject({ type: "category", cells });
  });

  test("NA among words is missing", async () => {
    expect((await readColumn(["male", "NA", "?", "female"])).cells).toEqual(["male", null, null, "female"]);
    expect((await readColumn(["YES", "NA", "NO"])).cells).toEqual(["YES", null, "NO"]);
  });

  test("careless letter case is one category, in its commonest spelling", async () => {
    const column = await readColumn(["yes", "Yes", "YES ", "Yes", "No", "no", "No"]);
    expect(column).toMatchObject({ levels: ["No", "Yes"], kinds: ["letter-case"] });
  });

  test("many levels come out sorted", async () => {
    const cells = repeat(40_000, (row) => `key-${(row * 7919) % 40_000}`);
    expect(await readColumn(cells)).toMatchObject({ cells, levels: cells.toSorted() });
  });
});

describe("overrides", () => {
  const as = (type) => ({ types: [{ column: "x", type }] });

  test("types", async () => {
    expect((await readColumn(["1", "2.0"], as("category"))).cells).toEqual(["1", "2.0"]);
    expect((await readColumn(["007", "a", "b", "c"], as("number"))).cells).toEqual([7, null, null, null]);
    expect((await readColumn(["20240315"], as("date"))).cells).toEqual([utc("2024-03-15T00:00")]);
    await expect(readColumn(["a", "b"], as("number"))).rejects.toThrow('No cell of "x" is a number');
    await expect(read("xs\n1\n", as("date"))).rejects.toThrow('Did you mean "xs"');
  });

  test("missing spellings replace the usual ones", async () => {
    expect((await readColumn(["?", "skip", "", "a"], { missing: ["skip"] })).cells).toEqual(["?", null, null, "a"]);
    expect((await readColumn(["-9", "-9,0", "1,5"], { missing: ["-9"] })).cells).toEqual([null, null, 1.5]);
  });
});
