import { openAsBlob, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { rowCells } from "../../src/table/profile";
import { readTable } from "../../src/table/read-table";
import { cellsOf, kindsOf } from "./read";

const folder = process.env.SPLITLENS_SHARED_DATA;
const open = async (path, options = {}) => readTable(await openAsBlob(join(folder!, path)), options);
const named = (table, name) => table.columns.find((column) => column.name === name);

// One letter a column: number, category or date.
const TYPES = {
  "adult.csv": "ncncncccccnnncc",
  "air-quality-decimal-comma.csv": "dd" + "n".repeat(13),
  "breast-cancer.csv": "nc" + "n".repeat(30),
  "cnae9-wide.csv": "n".repeat(857),
  "diamonds.csv": "ncccnnnnnn",
  "hitters-r-rownames.csv": "c" + "n".repeat(13) + "ccnnnnc",
  "iris-noheader.csv": "nnnnc",
  "mushrooms.csv": "c".repeat(23),
  "penguins.csv": "ccnnnncn",
  "play-tennis.csv": "nccccc",
  "seattle-weather.csv": "dnnnnc",
  "seoul-bike-latin1.csv": "dnnnnnnnnncccn",
  "special-elections-currency.csv": "dccnnnn",
  "starbucks-utf16.csv": "cnnnnn",
  "telco-churn.csv": "ccnccn" + "c".repeat(12) + "nnc",
  "titanic-kaggle.csv": "nnnccnnncncc",
  "titanic-seaborn.csv": "nncnnnncccccccc",
  "treatment-cr.csv": "ncc",
  "winequality-red.csv": "n".repeat(12),
};

describe.skipIf(!folder)("public tables", () => {
  test.each(Object.entries(TYPES))("%s", async (file, types) => {
    const index = readFileSync(join(folder!, "real/INDEX.tsv"), "utf8").split("\n");
    const [, rows, , target, , , , header] = index.find((line) => line.startsWith(file))!.split("\t");
    const table = await open(`real/${file}`);
    expect(table.rows).toBe(Number(rows));
    expect(table.columns.map((column) => column.type[0]).join("")).toBe(types);
    expect(named(table, target)).toBeDefined();
    expect(table.dialect!.headerRow).toBe(header === "yes" ? 1 : 0);
  });

  test.each([
    ["real/penguins.csv", "sex", 11],
    ["real/telco-churn.csv", "TotalCharges", 11],
    ["real/hitters-r-rownames.csv", "Salary", 59],
    ["real/mushrooms.csv", "stalk_root", 2480],
    ["real/seoul-bike-latin1.csv", "Temperature(°C)", 0],
    ["cases/na-is-a-category.csv", "region", 10],
  ])("%s: missing cells in %s", async (path, name, missing) => {
    expect(named(await open(path), name).missing).toBe(missing);
  });

  test("currency, percentages and short dates keep their units", async () => {
    const table = await open("real/special-elections-currency.csv");
    expect(rowCells(table, 1)).toEqual(["2018-03-13", "Pennsylvania", "18th CD", "$62283", "35.1%", "-3%", "22%"]);
  });

  test("-200 is pointed out, and can be made missing", async () => {
    const path = "real/air-quality-decimal-comma.csv";
    expect(kindsOf(await open(path))).toEqual(["sentinel"]);
    const table = await open(path, { missing: ["-200"] });
    expect(rowCells(table, 0).slice(0, 3)).toEqual(["2004-03-10", "18:00", "2.6"]);
    expect(named(table, "C6H6(GT)").missing).toBe(366);
    expect(table.notes).toEqual([]);
  });

  test("csv-spectrum", async () => {
    const files = readdirSync(join(folder!, "csv-spectrum/csvs"));
    expect(files.length).toBeGreaterThan(10);
    for (const file of files) {
      const json = join(folder!, "csv-spectrum/json", file.replace(".csv", ".json"));
      const table = await open(`csv-spectrum/csvs/${file}`);
      const columns = table.columns.map((column) => [column.name, cellsOf(column)] as const);
      const rows = Array.from({ length: table.rows }, (_, row) =>
        Object.fromEntries(columns.map(([name, cells]) => [name, String(cells[row] ?? "")])),
      );
      expect(rows, file).toEqual(JSON.parse(readFileSync(json, "utf8")));
    }
  });
});
