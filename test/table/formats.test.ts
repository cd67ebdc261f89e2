import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strToU8, unzipSync, zipSync } from "fflate";
import { parquetMetadata } from "hyparquet";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { predictFile } from "../../src/analysis/predict/predict-file";
import { Engine } from "../../src/engine/engine";
import { WorkerEngine } from "../../src/engine/rpc/worker-engine";
import { LIMITS } from "../../src/table/limits";
import { readTable } from "../../src/table/read-table";
import { cellsOf, chunked, contentOf, kindsOf, read } from "./read";

/** Written by fixtures/formats/write.py. */
const bytesOf = (name) => readFileSync(join(import.meta.dirname, "../fixtures/formats", name));
const blobOf = (name) => new Blob([bytesOf(name)]);
const ORDERS = [
  "pandas.xlsx",
  "report.xlsx",
  ...["pandas", "polars", "duckdb", "spark"].map((by) => `${by}.parquet`),
].map((ending) => `orders-${ending}`);
const RECIPE = { target: "late", prune: "none" as const };
/** Each program spells true and false in its own way. */
const sameCase = (value) => JSON.stringify(value).toLowerCase();

async function fitted(name, options = {}) {
  const engine = new Engine();
  await engine.load(blobOf(name), options);
  return { engine, model: await engine.fitModel({ ...RECIPE, read: options }) };
}

async function predicted(model, name, options = {}) {
  const { csv } = await predictFile(model, blobOf(name), options);
  const [header, ...rows] = (await Array.fromAsync(csv)).join("").trim().split("\n");
  return rows.map((row) => row.split(",")[header.split(",").indexOf("prediction")]);
}

describe.each(ORDERS)("%s", (name) => {
  test("has the cells and types of the same table as CSV", async () => {
    const [table, csv] = [await read(bytesOf(name)), await read(bytesOf("orders.csv"))];
    expect(sameCase(contentOf(table))).toBe(sameCase(contentOf(csv)));
    expect(table.columns.map(({ type, format }: never) => [type, format])).toEqual(
      csv.columns.map(({ type, format }: never) => [type, format]),
    );
    expect(table.columns.slice(3, 8).map((column) => cellsOf(column)[1])).toEqual([
      8,
      5.626,
      8.01,
      Date.UTC(2024, 0, 12),
      Date.UTC(2024, 2, 1, 11, 43, 19),
    ]);
  });

  test("gives the same tree, and the same sample", async () => {
    expect(sameCase((await fitted(name)).model.tree.nodes)).toBe(
      sameCase((await fitted("orders.csv")).model.tree.nodes),
    );
    const options = { sample: 17, sampleSeed: 3 };
    const [table, csv] = [await read(bytesOf(name), options), await read(bytesOf("orders.csv"), options)];
    expect([table.sampledFrom, sameCase(contentOf(table))]).toEqual([60, sameCase(contentOf(csv))]);
  });

  test("is predicted and tested on by a tree from the CSV file", async () => {
    const { engine, model } = await fitted("orders.csv");
    const actual = cellsOf((await read(bytesOf("orders.csv"))).columns.at(-1)!);
    expect((await predicted(model, name)).slice(0, 60)).toEqual(actual);
    const testFile = { name, key: name, open: async () => ({ source: blobOf(name), overrides: {} }) };
    const { report, warning } = await engine.ask({ recipe: RECIPE, testFile }, "testScore", {});
    expect([report.rows, warning]).toEqual([60, expect.stringContaining("also training rows")]);
  });

  test("has a segment's rows saved as CSV", async () => {
    const [engine, origin] = [new WorkerEngine(), { bytes: bytesOf(name) }];
    await engine.loadFrom(origin, {});
    const { nodes } = await engine.fit(RECIPE);
    const ids = [...nodes.keys()].filter((id) => nodes[id].children.length === 0).slice(0, 1);
    const { bytes, count } = await engine.saveRows({ recipe: RECIPE }, { to: undefined, ids, origin });
    const saved = await read(bytes!);
    expect([count, saved.rows, saved.columns.length]).toEqual([nodes[ids[0]].rows, count, 10]);
    expect(new Set(cellsOf(saved.columns.at(-1)!)).size).toBe(1);
  });

  test("is refused in a sentence when cut short", async () => {
    await expect(read(bytesOf(name).subarray(0, 1500))).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining("damaged or incomplete"),
    });
  });

  test("keeps its stored numbers under another decimal mark", async () => {
    expect(cellsOf((await read(bytesOf(name), { decimal: "comma" })).columns[4])[0]).toBe(1.001);
  });
});

describe("a workbook", () => {
  test("has titles and totals left out, and rows numbered as in the sheet", async () => {
    const table = await read(bytesOf("orders-report.xlsx"));
    expect([kindsOf(table), table.unit, table.lineOf(0)]).toEqual([["sheet", "title", "not-data"], "row", 5]);
    expect(table.notes[2].message).toContain("row 65");
  });

  test("with several sheets of data asks which", async () => {
    const bytes = bytesOf("two-sheets.xlsx");
    await expect(read(bytes)).rejects.toMatchObject({
      details: {
        code: "which-sheet",
        sheets: [{ name: "March", rows: 41, columns: 10 }, { name: "April" }, { name: "Counts" }],
      },
    });
    expect((await read(bytes, { sheet: "april" })).dialect).toMatchObject({ sheet: "April" });
    await expect(read(bytes, { sheet: "May" })).rejects.toThrow('no sheet "May"');
    await expect(read("a,b\n1,2\n", { sheet: "May" })).rejects.toThrow("not a workbook");
  });

  test("is predicted on the given sheet, or else the fitted one, or asks among those with the columns", async () => {
    const { model } = await fitted("two-sheets.xlsx", { sheet: "April" });
    expect(await predicted(model, "two-sheets.xlsx")).toHaveLength(20);
    expect(await predicted(model, "two-sheets.xlsx", { sheet: "March" })).toHaveLength(40);
    await expect(predicted((await fitted("orders.csv")).model, "two-sheets.xlsx")).rejects.toThrow(
      '"March", "April". Choose',
    );
  });

  test.each(["cells.xlsx", "cells-1904.xlsx"])(
    "%s keeps dates, times, formulas' values, errors and booleans",
    async (name) => {
      const [day, opens, , ratio, ok] = contentOf(await read(bytesOf(name)));
      expect([day[1], opens[1], ratio, ok]).toEqual([
        Date.UTC(2024, 1, 1),
        (10 * 60 + 20) * 60_000,
        ["ratio", null, 6, 3],
        ["ok", "FALSE", "TRUE", "TRUE"],
      ]);
      const asText = await read(bytesOf(name), { types: [{ column: "took", type: "category" }] });
      expect(cellsOf(asText.columns[2])).toEqual(["12:30:00", "25:00:00", "37:30:00"]);
    },
  );

  test("says when its formulas were never calculated", async () => {
    const { notes } = await read(bytesOf("uncalculated.xlsx"));
    expect(notes.map(({ message }) => message)).toEqual([expect.stringContaining("B2, have no stored value")]);
    expect(kindsOf(await read(bytesOf("cells.xlsx")))).not.toContain("formulas");
  });

  test("passes over a chart's sheet, fills merged cells down, and says when results are placeholders", async () => {
    const table = await read(bytesOf("marked.xlsx"));
    expect(contentOf(table)[0]).toEqual(["region", "north", "north", "north", "south"]);
    expect(kindsOf(table).slice(0, 2)).toEqual(["formulas", "merged"]);
  });

  test("has durations of whole days as durations", async () => {
    expect(contentOf(await read(bytesOf("marked.xlsx")))[3]).toEqual(["took", 86_400, 172_800, 259_200, 345_600]);
  });

  test("has a table's total row left out, though it has no label and no sum", async () => {
    expect(contentOf(await read(bytesOf("table-total.xlsx")))[1]).toEqual(["units", 4, 5, 6]);
  });

  test("that unpacks past the limit is refused unread", async () => {
    const bytes = zipSync({ ...unzipSync(bytesOf("cells.xlsx")), "xl/padding.xml": new Uint8Array(2_000_000) });
    const { workbookBytes } = LIMITS;
    onTestFinished(() => void Object.assign(LIMITS, { workbookBytes }));
    LIMITS.workbookBytes = 1_000_000;
    await expect(read(bytes)).rejects.toThrow("unpacks to 3 MB or more, and the limit is 1 MB");
  });
});

describe("a Parquet file", () => {
  test("leaves out nested columns with a note, and keeps the types of the rest", async () => {
    const table = await read(bytesOf("types.parquet"));
    expect(table.notes.map(({ message }) => message.slice(0, 55))).toEqual([
      'The column "tags" was left out, because it is nested: a',
      'The column "point" was left out, because it is nested: ',
      'The column "hash" was left out, because it holds neithe',
    ]);
    expect(contentOf(table)).toEqual([
      ["opens", 9.5 * 3_600_000, 17 * 3_600_000 + 1000, null],
      ["zoned", 0, 86_400_000, null],
      ["large", 1, 2 ** 40, null],
      ["code", "7", "8", "9"],
      ["written", Date.UTC(2024, 0, 2), Date.UTC(2024, 0, 3), null],
      ["ratio", 1.5, null, 2.5],
    ]);
  });

  test("has durations in seconds, whatever unit they are stored in", async () => {
    expect(contentOf(await read(bytesOf("durations.parquet")))).toEqual([
      ["count", 1, 2, 3],
      ...["s", "ms", "us", "ns"].map((unit) => [unit, 108_000, -90, null]),
    ]);
  });

  test("numbers its rows across row groups, and follows a given type", async () => {
    const types = [{ column: "items", type: "category" as const }];
    const table = await readTable(chunked(bytesOf("orders-pandas.parquet"), [100]), { types });
    expect([table.lineOf(0), table.lineOf(59), cellsOf(table.columns[3])[59]]).toEqual([1, 60, "23"]);
  });

  test("is sampled a row group at a time, though the whole table is past the limit", async () => {
    const { cells } = LIMITS;
    onTestFinished(() => void Object.assign(LIMITS, { cells }));
    LIMITS.cells = 200;
    const blob = blobOf("orders-pandas.parquet");
    await expect(readTable(blob, {})).rejects.toMatchObject({ details: { remedy: { sample: expect.any(Number) } } });
    const { row_groups: groups } = parquetMetadata(await blob.arrayBuffer());
    const slice = vi.spyOn(blob, "slice");
    expect(await readTable(blob, { sample: 10 })).toMatchObject({ rows: 10, sampledFrom: 60 });
    // The search for the footer takes all of so small a file.
    const sizes = slice.mock.calls
      .filter(([, end = blob.size]) => end < blob.size)
      .map(([start, end]) => end! - start!);
    expect([groups.length, sizes.length > 3]).toEqual([3, true]);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(Number(groups[0].total_compressed_size));
  });

  test("is not a CSV file whose first column is called PAR1", async () => {
    expect(contentOf(await read("PAR1,PAR2\n1,2\n"))).toEqual([
      ["PAR1", 1],
      ["PAR2", 2],
    ]);
  });
});

const OLDER_CONTAINER = Buffer.from("d0cf11e0a1b11ae1".padEnd(1024, "0"), "hex");

test.each([
  ["encrypted", bytesOf("encrypted.parquet")],
  ["encrypted", bytesOf("encrypted-columns.parquet")],
  ["column XFD and row 1,048,576", bytesOf("stray-cell.xlsx")],
  ["old .xls", Buffer.concat([OLDER_CONTAINER, Buffer.from("Workbook", "utf16le")])],
  ["encrypted with a password", Buffer.concat([OLDER_CONTAINER, Buffer.from("EncryptedPackage", "utf16le")])],
  ["not an Excel workbook", zipSync({ "table.csv": strToU8("a,b\n") })],
])("a refusal names its cause: %s", async (cause, bytes) => {
  await expect(read(bytes)).rejects.toMatchObject({ name: "InputError", message: expect.stringContaining(cause) });
});
