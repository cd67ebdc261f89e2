import { describe, expect, test } from "vitest";
import { distinctCount, previewTable, profileTable } from "../../src/table/profile";
import { readTable } from "../../src/table/read-table";
import { cellsOf, chunked, read, repeat } from "./read";
import { runNow } from "../../src/runtime/steps";

/** The start of a file that claims to be much larger. */
function startOf(text, size) {
  const slice = (start, end) => startOf(text.slice(start, end), (end ?? size) - start);
  return { ...chunked(Buffer.from(text), [1 << 16]), size, slice };
}
const counted = (rows) => `n,kind\n${repeat(rows, (row) => `${row},k${row % 3}`).join("\n")}`;

describe("limits", () => {
  test("too many cells are refused from the first rows, with a sample to try", async () => {
    const source = startOf(`a,b,c,d\n${"1,2,3,4\n".repeat(300_000)}`, 8e9);
    await expect(readTable(source, {})).rejects.toMatchObject({
      details: { code: "too-large", remedy: { sample: 1_000_000 } },
    });
  });

  test("too many different texts", async () => {
    const source = startOf(`id\n${repeat(250_000, (row) => `key-${row}`).join("\n")}`, 1e9);
    await expect(readTable(source, {})).rejects.toThrow("different texts");
  });

  test("too many columns, and too long a row", async () => {
    await expect(read(`${"a,".repeat(50_000)}a\n`)).rejects.toThrow("50,001 columns");
    await expect(read(`a,b\n1,2\n3,"${"x".repeat(17_000_000)}"\n`)).rejects.toThrow("line 3 is longer");
  });

  test("5,000 columns", async () => {
    const lines = repeat(21, (row) => repeat(5000, (column) => (row ? row * column : `c${column}`)).join());
    const table = await read(lines.join("\n"));
    expect([table.rows, table.columns.length, cellsOf(table.columns[4999])[19]]).toEqual([20, 5000, 99_980]);
  });

  test("rows that get shorter outgrow the first estimate", async () => {
    const table = await read(
      `n,pad\n${repeat(60_000, (row) => `${row},${row < 500 ? "x".repeat(300) : "y"}`).join("\n")}`,
    );
    expect(cellsOf(table.columns[0])).toEqual(repeat(60_000, (row) => row));
  });
});

describe("a sample", () => {
  const draw = async (sampleSeed) => cellsOf((await read(counted(20), { sample: 5, sampleSeed })).columns[0]);

  test("has the asked size and knows its rows' lines", async () => {
    const table = await read(counted(30_000), { sample: 100 });
    expect([table.rows, table.sampledFrom]).toEqual([100, 30_000]);
    expect(repeat(100, (row) => table.lineOf(row) - 2)).toEqual(cellsOf(table.columns[0]));
    expect((await read(counted(5), { sample: 5 })).sampledFrom).toBeUndefined();
  });

  test("repeats with its seed, and favours no row", async () => {
    expect(await draw(7)).toEqual(await draw(7));
    const drawn = (await Promise.all(repeat(400, draw))).flat();
    // Each row is expected 100 times, with a standard deviation under 9.
    for (let row = 0; row < 20; row++) expect(Math.abs(drawn.filter((n) => n === row).length - 100)).toBeLessThan(35);
  });
});

test("a cancel sent as a macrotask stops the reading", async () => {
  const controller = new AbortController();
  const source = chunked(Buffer.from(`a,b\n${"1,2\n".repeat(5_000_000)}`), [1 << 16]);
  const progress: number[] = [];
  setTimeout(() => controller.abort(new Error("cancelled")));
  const reading = readTable(source, {}, { signal: controller.signal, onProgress: (_, done) => progress.push(done) });
  await expect(reading).rejects.toThrow("cancelled");
  expect(Math.max(...progress)).toBeLessThan(1);
});

test("a profile counts and shows each column", async () => {
  const table = await read(`${counted(24)}\n,k0`);
  const names = table.columns.map(({ name }) => name);
  const [preview, profiles] = [previewTable(table, names), runNow(profileTable(table, names))];
  expect(table.columns.map(distinctCount)).toEqual([24, 3]);
  expect(profiles[0]).toMatchObject({
    distinct: 24,
    range: ["0", "23"],
    distribution: repeat(24, () => ({ rows: 1 })),
  });
  expect(profiles[1].distribution[0]).toEqual({ label: "k0", rows: 9 });
  expect(preview.columns.map(({ missing }) => missing)).toEqual([1, 0]);
  expect(preview.firstRows[24]).toEqual({ line: 26, cells: [null, "k0"] });
  expect(JSON.parse(JSON.stringify([preview, profiles]))).toEqual([preview, profiles]);
});
