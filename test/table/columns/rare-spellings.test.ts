import { describe, expect, test } from "vitest";
import { parseList } from "../../../src/wording/list";
import { csvOf, fitText } from "../../analysis/fit-text";
import { fitSaved, predictText } from "../../analysis/predict/portable";
import { readColumn, repeat } from "../read";

const ROWS = 40;
const two = (number) => String(number).padStart(2, "0");
/** `readColumn` quotes each cell. */
const columnOf = (cell, options = {}) =>
  readColumn(
    repeat(ROWS, (n) => cell(n).replaceAll('"', '""')),
    options,
  );
const as = (type, pattern?) => ({ types: [{ column: "x", type, pattern }] });

describe("a number with something attached", () => {
  test.each([
    ["a unit", (n) => `${n}.5 mg/dL`, (n) => n + 0.5, { suffix: " mg/dL" }],
    ["a unit that starts like a magnitude", (n) => `${n}kg`, (n) => n, { suffix: "kg" }],
    ["a unit of several words", (n) => `${n} sq ft`, (n) => n, { suffix: " sq ft" }],
    ["a rating", (n) => `${n}.5/50`, (n) => n + 0.5, { suffix: "/50" }],
    ["a unit on most cells", (n) => (n % 3 ? `${n} kg` : `${n}`), (n) => n, { suffix: " kg" }],
    ["units that convert", (n) => (n % 3 ? `${n} ms` : `${n} s`), (n) => (n % 3 ? n : 1000 * n), { suffix: " ms" }],
    ["a currency's code", (n) => `SEK ${n}.25`, (n) => n + 0.25, { suffix: " SEK" }],
    ["feet and inches", (n) => `${3 + Math.floor(n / 12)}'${n % 12}"`, (n) => 36 + n, { suffix: " in" }],
    ["magnitudes", (n) => (n % 2 ? `$${n}K` : `$${n} million`), (n) => n * (n % 2 ? 1e3 : 1e6), { prefix: "$" }],
    ["footnote marks", (n) => `${n}${["", "*", " (e)", " p"][n % 4]}`, (n) => n, undefined],
    ["flag letters", (n) => `${n}${["", " H", " L"][n % 3]}`, (n) => n, undefined],
    ["a margin", (n) => `${n} ± 0.4`, (n) => n, undefined],
    ["bounds", (n) => ["<2", ">39"][n] ?? `${n}`, (n) => [1.5, 39.5][n] ?? n, undefined],
    ["a side of the account", (n) => `${n + 1} ${n % 2 ? "DR" : "CR"}`, (n) => (n % 2 ? -1 : 1) * (n + 1), undefined],
    ["a spreadsheet's guards", (n) => (n % 2 ? `="${n}"` : `'${n}`), (n) => n, undefined],
    ["the accounting zero", (n) => (n ? ` $(${n}.00)` : " $-  "), (n) => 0 - n, { prefix: "$" }],
    ["codes for suppressed", (n) => (n % 3 ? `${n}` : `[${"xczw"[n % 4]}]`), (n) => (n % 3 ? n : null), undefined],
    ["hours past 24", (n) => `${n}:00:10`, (n) => 3600 * n + 10, { duration: "h:mm:ss" }],
    [
      "days and a clock",
      (n) => `${n}${n % 2 ? " days " : "."}01:00:00`,
      (n) => 86_400 * n + 3600,
      { duration: "h:mm:ss" },
    ],
    ["hours and minutes", (n) => (n % 2 ? `${n}h 2m` : `PT${n}H2M`), (n) => 3600 * n + 120, { duration: "h:mm:ss" }],
  ])("is read with %s", async (_, cell, value, format) => {
    const column = await columnOf(cell);
    expect([column.type, column.format, column.cells]).toEqual(["number", format, repeat(ROWS, value)]);
    expect(column.kinds).not.toContain("mixed-units");
  });

  test.each([
    ["seats", (n) => `${n + 1}${"ACDF"[n % 4]}`],
    ["house numbers", (n) => `${n + 1}${["", "A", "C"][n % 3]}`],
    ["addresses", (n) => `${n + 1} ${["Oak", "Elm", "Mill"][n % 3]} Road`],
    ["check letters", (n) => `${12_345_678 + n}${"KM"[n % 2]}`],
    ["a few terms", (n) => `${n % 2 ? 36 : 60} months`],
    ["units that do not convert", (n) => `${n} ${n % 2 ? "kg" : "cm"}`],
  ])("is not seen in %s", async (_, cell) => expect((await columnOf(cell)).cells).toEqual(repeat(ROWS, cell)));

  test("in a rare unit is not taken for the others' unit", async () => {
    expect(await columnOf((n) => (n === 6 ? "6 months" : `${n}`))).toMatchObject({ missing: 1, kinds: ["stray"] });
  });

  test.each([(n) => `${n} kg`, (n) => `${n}${n % 3 ? "" : "*"}`])(
    "survives a mistyped cell, at the fit and after it",
    async (cell) => {
      const cells = repeat(ROWS, (n) => (n === 7 ? "7 or so" : cell(n)));
      expect(await readColumn(cells)).toMatchObject({
        cells: repeat(ROWS, (n) => (n === 7 ? null : n)),
        kinds: ["stray", "attached"],
      });
      const csv = csvOf({ x: cells, y: repeat(ROWS, (n) => (n < 20 ? "low" : "high")) });
      const { notes } = await predictText(await fitSaved(csv, { target: "y" }), csv);
      expect(notes.map(({ message }) => message)).toEqual([expect.stringContaining('"7 or so"')]);
    },
  );

  test("is converted to the fit's unit, and refused in one that does not convert", async () => {
    const saved = await fitSaved(
      csvOf({ x: repeat(ROWS, (n) => `${n} kg`), y: repeat(ROWS, (n) => (n < 20 ? "low" : "high")) }),
      { target: "y" },
    );
    expect((await predictText(saved, "x\n900 g\n1 t\n30\n")).predictions).toEqual(["low", "high", "high"]);
    await expect(predictText(saved, csvOf({ x: repeat(ROWS, (n) => `${n} cm`) }))).rejects.toThrow('"x"');
  });

  test("is found though the first thousands of cells are plain", async () => {
    const { cells } = await readColumn(repeat(5000, (n) => (n < 4000 ? `${n}` : `${n}*`)));
    expect(cells).toEqual(repeat(5000, (n) => n));
  });

  test("stays text when cells are read literally", async () => {
    expect((await columnOf((n) => `${n} kg`, { literal: ["cells"] })).type).toBe("category");
  });
});

describe("a column that cannot be read", () => {
  const day = (n) => two((n % 28) + 1);
  test.each([
    ["dd-MMM-yy hh.mm.ss a", (n) => `${day(n)}-JAN-25 03.${two(n)}.00 PM`, Date.UTC(2025, 0, 2, 15, 1)],
    ["YYYY:MM:DD hh:mm", (n) => `2025:03:${day(n)} 12:${two(n)}`, Date.UTC(2025, 2, 2, 12, 1)],
    ["yyyy-MM-dd-HH.mm.ss.SSS", (n) => `2025-03-${day(n)}-10.${two(n)}.00.000`, Date.UTC(2025, 2, 2, 10, 1)],
    ["yyyy'Q'Q", (n) => `${1990 + n}Q${(n % 4) + 1}`, Date.UTC(1991, 3, 1)],
  ])("is said to look like dates, which %s reads", async (pattern, cell, second) => {
    expect((await columnOf(cell)).notes).toMatchObject([{ message: expect.stringContaining("looks like dates") }]);
    const { cells, missing } = await columnOf(cell, as("date", pattern));
    expect([cells[1], missing]).toEqual([second, 0]);
  });

  test.each([
    ["dd.MM.yyyy", "fits its date pattern"],
    ["yyyy:mm:dd", "has no month"],
    ["%Y:%m:%d", "no percent signs"],
    ["jj", "single quotes"],
  ])("is refused with the pattern %s", async (pattern, cause) => {
    await expect(columnOf((n) => `2025:03:${day(n)}`, as("date", pattern))).rejects.toThrow(cause);
  });

  test("is said to look like measurements, with an override that reads their first numbers", async () => {
    const pressure = (n) => `${100 + n}/${60 + n}`;
    const [note] = (await columnOf(pressure)).notes;
    expect(note.message).toContain("looks like measurements");
    expect((await columnOf(pressure, note.remedy)).cells).toEqual(repeat(ROWS, (n) => 100 + n));
  });

  test("is never called an identifier", async () => {
    const csv = csvOf({
      week: repeat(ROWS, (n) => `2024-W${two(n + 1)}`),
      x: repeat(ROWS, (n) => n % 7),
      y: repeat(ROWS, (n) => n % 2),
    });
    const { notes, columns } = await fitText(csv, { target: "y" });
    expect(columns.find(({ name }) => name === "week").role).toBe("excluded");
    expect(notes.map(({ message }) => message)).toContain(
      "Left out week: it looks like dates, but could not be read as such.",
    );
  });
});

describe("markers", () => {
  const marked = (marker, rest) => (n) => (n % 9 ? String(rest(n)) : marker(n));

  test.each([
    ["-999", () => "-999", (n) => n - 20],
    ["-200", () => "-200", (n) => 600 + 30 * n],
    ["-200,0", () => "-200,0", (n) => `${n},5`],
    ["9999", () => "9999", (n) => n],
    ["-32768", () => "-32768", (n) => n],
    ["-888 and -999", (n) => (n % 2 ? "-888" : "-999"), (n) => n],
    ["-998 and -999", (n) => (n % 2 ? "-998" : "-999"), (n) => n],
    ["-9999 among 0 and 1", () => "-9999", (n) => n % 2],
  ])("%s counts as missing, and the note's remedy undoes that", async (_, marker, rest) => {
    const { missing, notes } = await columnOf(marked(marker, rest));
    expect([missing, notes[0].kind]).toEqual([5, "sentinel"]);
    expect(await columnOf(marked(marker, rest), notes[0].remedy)).toMatchObject({ missing: 0, notes: [] });
  });

  test("-200,0 as a missing value blanks -200 in any spelling, and no zero", async () => {
    const missing = parseList("-200,0");
    expect((await readColumn(["-200,0", "0", "1,5"], { missing })).cells).toEqual([null, 0, 1.5]);
    expect((await readColumn(["-200", "0", "1.5"], { missing })).cells).toEqual([null, 0, 1.5]);
  });

  test.each([
    ["a loss among losses", "-200", (n) => 30 * n - 190],
    ["a total loss", "-100", (n) => n - 10],
    ["a price", "$999", (n) => `$${n}`],
    ["a price among prices", "999", (n) => 49 + 50 * (n % 6)],
    ["a cap", "999", (n) => 20 * n],
  ])("%s is a value", async (_, value, rest) => expect((await columnOf(marked(() => value, rest))).missing).toBe(0));
});

test.each([
  ["<1e-5", 0.000005],
  [">2.5E+3", 2550],
  ["Under 1", 0.5],
  ["more than 90", 90.5],
])("the bound %s keeps its order among numbers", async (bound, value) => {
  const { cells } = await readColumn([bound, "0.001", "2", "3", "4", "5", "6", "7"]);
  expect(cells.slice(0, 3)).toEqual([value, 0.001, 2]);
});

test.each([
  [
    ["TRUE", "FALSE", "true", "0", "1"],
    ["TRUE", "FALSE", "TRUE", "FALSE", "TRUE"],
  ],
  [
    ["True", "False", "1.0", "0.0"],
    ["True", "False", "True", "False"],
  ],
  [
    ["Yes", "No", "Yes", "Y", "N"],
    ["Yes", "No", "Yes", "Yes", "No"],
  ],
  [
    ["T", "F", "N"],
    ["T", "F", "N"],
  ],
  [
    ["Yes", "No", "1", "2"],
    ["Yes", "No", "1", "2"],
  ],
])("the words %j are read as %j", async (cells, levels) => expect((await readColumn(cells)).cells).toEqual(levels));
