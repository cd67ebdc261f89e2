import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { predictRow } from "../../../src/engine/files/predict-to-file";
import { readTable } from "../../../src/table/read-table";
import { csvRecord } from "../../../src/table/csv/write-csv";
import { readTableLike } from "../../../src/table/schema/table-like";
import { fitSaved, predictText } from "./portable";

const SHARED = process.env.SPLITLENS_SHARED_DATA;
const fit = (text, read = undefined) => fitSaved(text, { target: "y", read });
const NUMBERS = "x,other,y\n1.5,a,low\n2.5,a,low\n1000.5,a,high\n2000.5,a,high\n,a,none";
const DAY_FIRST = "x,y\n13/01/2024,early\n20/01/2024,early\n25/06/2024,late\n28/06/2024,late";
const WORDS = "x,y\nred,a\nRED,a\nred,a\nblue,b\nblue,b\n,c";

test("writes the input's cells as they were, then the prediction, probabilities and leaf", async () => {
  const saved = await fitSaved("x,y\n1,a\n2,a\n2,a\n2,b\n9,b", { target: "y", maxDepth: 1 });
  const { text, notes } = await predictText(saved, 'note,x\r\n"two\nlines, ""q""", 02.0 \r\n007,1e1\r\n');
  expect(text).toBe(
    'note,x,prediction,probability a,probability b,leaf\n"two\nlines, ""q""", 02.0 ,a,0.75,0.25,1\n007,1e1,b,0,1,2\n',
  );
  expect(notes).toEqual([]);
});

test.each([
  ["columns in another order and case", NUMBERS, "z,X\nq,2\nq,900", ["low", "high"]],
  ["semicolons and decimal commas", NUMBERS, "x;z\n2,5;q\n1.000,5;q", ["low", "high"]],
  ["one ambiguous cell among semicolons", NUMBERS, "x;z\n2,500;q", ["low"]],
  ["thousands in the same dialect", NUMBERS, 'x,z\n"2,500",q', ["high"]],
  ["points where commas were learned", "x;y\n1,5;low\n2000,5;high", "x,z\n1.500,q\n2000.5,q", ["low", "high"]],
  ["thousands where commas were learned", "x;y\n1,5;low\n2000,5;high", "x;z\n1.500;q", ["high"]],
  ["a title above the table", NUMBERS, "Report\n\nx,z\n2,q", ["low"]],
  ["UTF-16 and tabs", NUMBERS, Buffer.from("\ufeffx\tz\n2\té", "utf16le"), ["low"]],
  ["a first row that looks like units", NUMBERS, "x,z\nkg,m\n2,1\n900,2\n3,3", ["none", "low", "high", "low"]],
  ["rows with no value", NUMBERS, "x,z\n,\n2,q\nNA,q\n3", ["none", "low", "none", "low"]],
  ["blank lines in one column", NUMBERS, "x\n\n2\n\n900\n\n", ["none", "low", "none", "high"]],
  ["no rows", NUMBERS, "x,z\n", []],
  ["the learned date order", DAY_FIRST, "x\n06/01/2024\n01/06/2024", ["early", "late"]],
  ["ISO dates", DAY_FIRST, "x\n2024-01-06\n2024-06-01", ["early", "late"]],
  ["categories that look like numbers", "x,y\n007,a\n7,b\nk,c", "x\n7\n007", ["b", "a"]],
  ["NA as a category", "x,y\nNA,a\nEU,b\nAPAC,b\n,c", "x,z\nNA,1\n,1", ["a", "c"]],
  ["folded letter case and padding", WORDS, "x\n Blue \nrEd\nN/A", ["b", "a", "c"]],
  ["codes that keep their case beside folded words", `${WORDS}\nx1Q,d\nX1q,e`, "x\nx1Q\nX1q\nBLUE", ["d", "e", "b"]],
  ["a column named like a value", "2024,y\na,p\nb,q", "2024\nb\na", ["q", "p"]],
  ["no header and no target", "a,1\na,2\nb,8\nb,9", "9\n1", ["b", "a"], "column 1"],
])("reads %s", async (_, training, input, expected, target = "y") => {
  const read = training.startsWith("2024") ? { headerRow: 1 } : undefined;
  expect((await predictText(await fitSaved(training, { target, read }), input)).predictions).toEqual(expected);
});

test("keeps the missing values given at the fit", async () => {
  const saved = await fit("x,y\n1,low\n9,high\n-200,none\n-200,none", { missing: ["-200"] });
  expect((await predictText(saved, "x;z\n-200,0;q\n-199;q")).predictions).toEqual(["none", "low"]);
});

test("says when dates are ambiguous or in another order, and obeys an override", async () => {
  const iso = await fit("x,y\n2024-01-13,early\n2024-06-25,late");
  await expect(predictText(iso, "x\n06/01/2024")).rejects.toThrow("could have the day or the month first");
  expect((await predictText(iso, "x\n06/01/2024", { force: true })).notes).toMatchObject([{ kind: "ambiguous-date" }]);
  expect(await predictText(iso, "x\n06/01/2024", { dateOrder: "dmy" })).toMatchObject({
    predictions: ["early"],
    notes: [],
  });
  expect(await predictText(await fit(DAY_FIRST), "x\n06/25/2024")).toMatchObject({
    predictions: ["late"],
    notes: [{ kind: "other-spelling" }],
  });
});

test("names a missing column, and a likely misspelling", async () => {
  const saved = await fit("amount,y\n1,a\n2,b");
  await expect(predictText(saved, "p,q\n1,2")).rejects.toThrow('lacks the column "amount"');
  await expect(predictText(saved, "amout,q\n1,2")).rejects.toThrow('If "amout" is "amount", rename it.');
});

test("counts unseen categories and unreadable cells", async () => {
  const saved = await fit("x,y\nred,a\nred,a\nblue,b\ngreen,c");
  const { predictions, notes } = await predictText(saved, "x\nred\ncyan\npink\nBlue");
  expect(predictions).toEqual(["a", "a", "a", "b"]);
  expect(notes[0].message).toMatch(/2 rows have an unseen category, starting with "cyan" on line 3/);
  const strays = await predictText(await fit(NUMBERS), "x,z\n1,q\nabc,q\n?,q\n1x,q\n2,q");
  expect(strays.notes[0].message).toMatch(/2 cells are not numbers.*"abc" on line 3/);
});

test("keeps records that are not rows, without a prediction", async () => {
  const { rows, notes } = await predictText(await fit(NUMBERS), "x,z\n1,q\n2,q\n3,q,r\nx,z\n900,q");
  expect(rows.map((row) => row.slice(0, 3).join("|"))).toEqual(["1|q|low", "2|q|low", "3|q,r|", "x|z|", "900|q|high"]);
  expect(notes).toMatchObject([{ kind: "ragged" }]);
});

test("scores its own output again", async () => {
  const saved = await fitSaved("prediction,y\n1,1.5\n2,2.5", { target: "y" });
  const once = await predictText(saved, "prediction,leaf,leaf (input)\n2,a,b");
  expect(once.text).toBe("prediction (input),leaf (input 2),leaf (input),prediction,leaf\n2,a,b,2.5,2\n");
});

test("finds the encoding before it writes, however late the first accent comes", async () => {
  const input = Buffer.from(`x\n${"cafe\n".repeat(40_000)}café\n`, "latin1");
  const { predictions } = await predictText(await fit("x,y\ncafe,a\ncafe,a\ncafé,b"), input);
  expect([predictions.length, predictions.at(-1)]).toEqual([40_001, "b"]);
});

test("cells cannot become formulas, and numbers stay numbers", () => {
  for (const cell of ["=1+1", "+A1", "-A1", "@SUM(1)", "-2+3", " =1", "-1+cmd|' /C calc'!A0", "＝1"])
    expect(csvRecord([cell])).toBe(`'${cell}`);
  for (const cell of ["-5", "-1.5e-3", "+2", "-.5", "-12%", "-$3", "-", "a=b", "2024-01-01"])
    expect(csvRecord([cell])).toBe(cell);
  expect(csvRecord(["-1,5", "\t=1", "a;=1", ""])).toBe('"-1,5","\'\t=1","a;=1",');
});

test("scores typed-in values, and says which it could not use", async () => {
  const typed = (saved, text) => predictRow(saved, [{ column: "x", text }]);
  expect(typed(await fit(DAY_FIRST), "01/06/2024")).toEqual({
    leaf: 2,
    prediction: "late",
    probabilities: [0, 1],
    notes: [],
  });
  expect(typed(await fit(NUMBERS), "lots")).toMatchObject({
    prediction: "none",
    notes: [{ kind: "stray", column: "x" }],
  });
  expect(typed(await fit(`${WORDS}\nred,a`), "pink")).toMatchObject({ prediction: "a", notes: [{ kind: "unseen" }] });
  expect(predictRow(await fit(WORDS), []).prediction).toBe("c");
});

test("reads a second file as a table of the first one's types", async () => {
  const table = await readTable(new Blob(["n,code,y\n1.5,007,Yes\n2.5,x,YES\n3,x,Yes\n4,x,No"]), {});
  const like = { table, read: {}, target: "y", columns: ["n", "code", "y"] };
  const second = await readTableLike(new Blob(["y;code;n\nyes;9;0,5\n\nNO;12;\n;9;7\n;;"]), like, { force: true });
  expect(second.columns).toMatchObject([
    { type: "number", values: Float64Array.of(0.5, NaN, 7), missing: 1 },
    { type: "category", levels: ["12", "9"], codes: Int32Array.of(1, 0, 1) },
    { type: "category", levels: ["No", "Yes"], codes: Int32Array.of(1, 0, -1), missing: 1 },
  ]);
  expect([second.rows, second.lineOf(1)]).toEqual([3, 4]);
});

describe.skipIf(!SHARED)("on the file it was fitted to, each leaf gets the rows that the fit gave it", () => {
  test.each([
    ["adult.csv", "column 15"],
    ["titanic-kaggle.csv", "Survived"],
    ["telco-churn.csv", "Churn"],
    ["breast-cancer.csv", "diagnosis"],
    ["seoul-bike-latin1.csv", "Rented Bike Count"],
    ["air-quality-decimal-comma.csv", "C6H6(GT)"],
    ["special-elections-currency.csv", "2017-2018 Dem Margin Improvement Over Partisan Lean"],
    ["hitters-r-rownames.csv", "Salary"],
    ["starbucks-utf16.csv", "Calories"],
    ["treatment-cr.csv", "improvement"],
  ])("%s", async (file, target) => {
    const bytes = readFileSync(join(SHARED, "real", file));
    const saved = await fitSaved(bytes, { target, maxLeaves: 300 });
    const { column } = await predictText(saved, bytes);
    const targets = column(target);
    const counts = saved.tree.nodes.map(() => 0);
    column("leaf").forEach((leaf, row) => /^\s*(NA|-|-200(,0)?)?$/.test(targets[row]) || counts[leaf]++);
    expect(counts).toEqual(saved.tree.nodes.map(({ split, rows }) => (split ? 0 : rows)));
  });
});
