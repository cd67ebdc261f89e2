import { expect, test } from "vitest";
import { withFlags } from "../../src/cli/read-options";
import { contentOf, kindsOf, read, readColumn, repeat } from "./read";

test.each([
  [["24/01/31", "23/12/25"], "ambiguous-date"],
  [["17/08/52", "01/01/99"], "century"],
  [["50%", "0.4"], "mixed-units"],
  [["€1.234", "€2.500"], "ambiguous-number"],
  [["950", "1.200"], "ambiguous-number"],
  [["Gold", "Gold."], "lookalike"],
  [["Gold", "Ｇｏｌｄ"], "lookalike"],
  [["ny", "NY", "CA"], "case-kept"],
])("%j is not read silently", async (cells, kind) => {
  expect((await readColumn(cells)).kinds).toEqual([kind]);
});

test.each([[["50%", "0"]], [["$5", "6"]], [["0", "1.200"]], [["3/15/24", "12/31/99"]]])(
  "%j leaves no doubt",
  async (cells) => expect((await readColumn(cells)).kinds).toEqual([]),
);

test.each([
  "20240131T150000Z",
  "Wed Jan 31 15:00:00 2024",
  "Wed Jan 31 15:00:00 UTC 2024",
  "Wed Jan 31 2024 16:00:00 GMT+0100 (Central European Standard Time)",
  "2024年1月31日 15:00",
  "1/31/2024 3 PM",
])("%s is a date", async (cell) => {
  expect((await readColumn([cell])).cells).toEqual([Date.UTC(2024, 0, 31, 15)]);
});

test.each([
  [["+9007199254740993", "+9007199254740992"]],
  [["9,007,199,254,740,993", "9,007,199,254,740,992"]],
  [["NA", "Asia Pacific", "Latin America"]],
])("%j stay distinct", async (cells) => expect((await readColumn(cells)).cells).toEqual(cells));

test("words are merged although codes beside them are not", async () => {
  const { cells } = await readColumn(["Yes", "Yes", "yes", "Q1", "q1", "a\u00a0b", "a b"]);
  expect(cells).toEqual(["Yes", "Yes", "Yes", "Q1", "q1", "a b", "a b"]);
});

const body = repeat(8, (row) => `${row},5\n`).join("");

test.each([
  ["facts above the header", `Station,Oslo\nElevation,23\n\nday,temp\n${body}`, "title"],
  ["a comment", `day,temp\n${body}#checked\n`, "ragged"],
  ["a total after a blank cell", `day,temp\n${body},Total\n`, "total-row"],
])("%s is left out, with a note", async (_name, text, kind) => {
  const table = await read(text);
  expect([contentOf(table), kindsOf(table)]).toEqual([contentOf(await read(`day,temp\n${body}`)), [kind]]);
});

test("uneven years above other numbers are a header", async () => {
  expect(contentOf(await read("name,2019,2022,2023\na,1,2,3\nb,4,5,6\n"))[1]).toEqual(["2019", 1, 4]);
});

test("a suggested list of missing values keeps those in use", async () => {
  const cells = ["NA", "NA", "EU", "n/a", "AS"];
  const [note] = (await readColumn(cells)).notes;
  expect(withFlags(note)).toMatch(/missing value \(--missing NA,n\/a\)\.$/);
  expect(await readColumn(cells, { missing: note.remedy!.missing! })).toMatchObject({ missing: 3, notes: [] });
});

test("flags are written so that a shell takes them literally", () => {
  const flags = (column: string) => withFlags({ message: "Do.", remedy: { types: [{ column, type: "date" }] } });
  expect(["a", "a b", "it's $5"].map(flags)).toEqual([
    "Do (--type a=date).",
    'Do (--type "a b=date").',
    "Do (--type 'it'\\''s $5=date').",
  ]);
});
