import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DIALECTS } from "../../src/export/sql/dialects";
import { toSql } from "../../src/export/sql/query";
import { fitSaved } from "../analysis/predict/portable";
import { halving, shapedCase } from "./proof/cases";
import { chain } from "./trees";

const shaped = async (leaves) => (await shapedCase(halving(0, leaves), "number", [1])).portable;

test("CASE stays within SQL Server's ten levels", async () => {
  let [depth, deepest] = [0, 0];
  for (const word of toSql(await shaped(4096), { dialect: "sqlserver" }).match(/\b(CASE|END)\b/g))
    deepest = Math.max(deepest, (depth += word === "CASE" ? 1 : -1));
  expect([depth, deepest]).toEqual([0, 7]);
});

test("a tree past a dialect's limit is refused", async () => {
  const large = await shaped(2 ** 15);
  expect(() => toSql(large, { dialect: "bigquery" })).toThrow(/BigQuery is 1,024,000. Fit a smaller tree/);
  expect(() => toSql(large, { dialect: "sqlserver" })).toThrow(/is 65,535/);
  const { portable: deep } = await shapedCase(chain(501), "number", [1]);
  expect(() => toSql(deep, { dialect: "spark" })).toThrow(/501 levels/);
});

test("names that differ only by letter case are refused where they would be one column", async () => {
  const saved = await fitSaved("a,A,y\n0,0,p\n0,1,q\n1,0,r\n1,1,s", { target: "y" });
  expect(() => toSql(saved, { dialect: "sqlite" })).toThrow('cannot tell the column "A" from "a"');
  expect(toSql(saved, { dialect: "postgresql" })).toContain('source."A"');
});

test.each([
  ["sqlserver", "source.[a]]`'b]", "N'it''s'", "CAST(0x5c0024007b00 AS NVARCHAR(3))"],
  ["bigquery", "source.`a__\\u0027b`", "'it\\'s'", "'\\\\\\u0024{'"],
  ["spark", "source.`a]``'b`", "'it\\'s'", "'\\\\\\u0024{'"],
])("%s quotes names and text in its own way", async (dialect, ...expected) => {
  const sql = toSql(await fitSaved("a]`'b,y\n1,it's\n2,\\${", { target: "y" }), { dialect });
  for (const part of expected) expect(sql).toContain(part);
});

test.each(Object.keys(DIALECTS))("users' text stays inside the %s header's comments", async (dialect) => {
  const saved = await fitSaved("x,y\n$1,a\n$2,b", { target: "y" });
  saved.tree.target = "y\r\nDROP TABLE t; \u2028 ${x} \\";
  const header = toSql(saved, { dialect }).split("\nSELECT")[0];
  for (const line of header.split(/[\r\n\u2028]/)) expect(line).toMatch(/^-- (?!.*\$\{).*[^\\]$/);
  expect(header).toContain(`"x": ${DIALECTS[dialect].types.number}, with or without "$"`);
});

const addedBy = (sql) => [...sql.matchAll(/ AS (prediction|probability\w*|leaf)\b/g)].map(([, name]) => name);

test("each class gets a probability column with a plain name of its own", async () => {
  const saved = await fitSaved("x,leaf,y\n1,0,-1\n2,0,1\n3,0,AA\n4,0,Aa\n5,0,<=50K\n6,0,>50K", { target: "y" });
  const sql = toSql(saved, {});
  const ids = ["minus_1", "1", "50k", "50k_2", "aa", "aa_2"];
  expect(addedBy(sql)).toEqual(["prediction", ...ids.map((id) => `probability_${id}`), "leaf"]);
  expect(sql).toContain(`probability_50k_2: the leaf's share of ">50K"`);
  expect(sql).toContain('source."leaf" AS "leaf_input"');
});

test("a tree too large for every column keeps its prediction, and says so", async () => {
  const { portable } = await shapedCase(chain(500), "number", [1]);
  const sql = toSql(portable, { dialect: "spark" });
  expect(addedBy(sql)).toEqual(["prediction"]);
  expect(sql).toContain("More would make the query too large");
  expect(addedBy(toSql(portable, { dialect: "duckdb" })).at(-1)).toBe("leaf");
});

test("BigQuery is asked for columns as its loader names them, and collates only strings", async () => {
  const sql = toSql(await fitSaved("Paid (y/n),y\nYes,a\nNo,b", { target: "y" }), { dialect: "bigquery" });
  expect(sql).toContain("COLLATE(CAST(source.`Paid _y_n_` AS STRING), '')");
  const twins = await fitSaved("a.b,a_b,y\n0,0,p\n0,1,q\n1,0,r\n1,1,s", { target: "y" });
  expect(() => toSql(twins, { dialect: "bigquery" })).toThrow('cannot tell the column "a_b" from "a.b"');
});

test("SQL Server's query means the same in any code page, or starts with a byte order mark", async () => {
  const write = async (training) => toSql(await fitSaved(training, { target: "y" }), { dialect: "sqlserver" });
  expect((await write("x,y\ncafé,é\ntea,b")).replace(/^--.*\n/gm, "")).toMatch(/^[\n -~]+$/);
  expect(await write("größe,y\n1,a\n2,b")).toMatch(/^\ufeff-- /);
});

test("SQLite's query reads each cell once, however many columns it adds", async () => {
  const sql = toSql(await fitSaved("x,y\n1,a\n2,b\n3,c", { target: "y" }), {});
  expect(addedBy(sql)).toHaveLength(5);
  expect(sql.match(/SplitLens: x /g)).toHaveLength(1);
});

test.each([
  [",", "en-US"],
  [".", "de-DE"],
])("SQLite's wildcards take %s only between thousands", async (mark, locale) => {
  const write = new Intl.NumberFormat(locale, { maximumFractionDigits: 9 }).format;
  const saved = await fitSaved(`x;y\n$${write(1.5)};a\n$${write(1000.5)};b`, { target: "y" });
  using database = new DatabaseSync(":memory:");
  database.exec("CREATE TABLE data (x TEXT); INSERT INTO data VALUES ('')");
  const [setCell, score] = ["UPDATE data SET x = ?", toSql(saved, {})].map((sql) => database.prepare(sql));
  const decimal = mark === "," ? "." : ",";
  const pieces = fc.array(fc.constantFrom("0", "1", "23", "456", "456", mark, mark, decimal), { maxLength: 6 });
  const cells = await fc.sample(fc.tuple(fc.constantFrom("", "-"), pieces), { seed: 1, numRuns: 3000, unbiased: true });
  const taken = cells.filter(([sign, parts]) => {
    const [whole, fraction = "", ...more] = parts.join("").split(decimal);
    if (!whole.includes(mark) && !fraction.includes(mark)) return false;
    const isRight =
      more.length === 0 && !fraction.includes(mark) && write(BigInt(whole.replaceAll(mark, ""))) === whole;
    setCell.run(`${sign}$${parts.join("")}`);
    if (isRight) expect(score.get().prediction).toBe(sign ? "a" : "b");
    else expect(() => score.get(), parts.join("")).toThrow("SplitLens: x ");
    return isRight;
  });
  expect(taken.length).toBeGreaterThan(20);
});
