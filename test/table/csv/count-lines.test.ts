import { expect, test } from "vitest";
import { LIMITS } from "../../../src/table/limits";
import { openTable } from "../../../src/table/open-table";
import { readTable } from "../../../src/table/read-table";

/** A file of runs of one line each, made as it is read. `served` counts the bytes that were. */
function madeFile(runs: [line: string, count: number][]) {
  const served = { bytes: 0 };
  const sourceOf = (start, end) => ({
    size: end - start,
    slice: (from = 0, to = end - start) => sourceOf(start + from, Math.min(end, start + to)),
    async *stream() {
      let runStart = 0;
      for (const [line, count] of runs) {
        const runEnd = runStart + line.length * count;
        for (let at = Math.max(start, runStart); at < Math.min(end, runEnd); at += 1 << 16) {
          const length = Math.min(end, runEnd, at + (1 << 16)) - at;
          const offset = (at - runStart) % line.length;
          served.bytes += length;
          yield Buffer.alloc(offset + length, line).subarray(offset);
        }
        runStart = runEnd;
      }
    },
  });
  return {
    served,
    source: sourceOf(
      0,
      runs.reduce((size, [line, count]) => size + line.length * count, 0),
    ),
  };
}

test("a table past the limit on cells is refused from a few blocks, though its first rows are long", async () => {
  const { source, served } = madeFile([
    ["a,b,c,d\n", 1],
    ["1.25,2.25,3.25,4.25\n", 1_000_000],
    ["1,2,3,4\n", 1.1 * (LIMITS.cells / 4)],
  ]);
  await expect(readTable(source, {})).rejects.toMatchObject({ details: { code: "too-large" } });
  expect(served.bytes).toBeLessThan(source.size / 50);
});

test.each(["\n", "\r\n", "\n\n"])("one row decides, with lines that end in %j", async (end) => {
  const { source } = madeFile([
    [`a,b,c${end}`, 1],
    [`10,20,30${end}`, 30_000],
    [`1,2,3${end}`, 20_000],
  ]);
  const file = await openTable(source, {});
  expect([await file.rowsIfMoreThan(49_999), await file.rowsIfMoreThan(50_000)]).toEqual([50_000, undefined]);
});

test("lines are not taken for rows where cells span them", async () => {
  const { source } = madeFile([
    ["a,b\n", 1],
    ['1,"first line\nsecond line"\n', 1000],
  ]);
  expect(await (await openTable(source, {})).rowsIfMoreThan(1500)).toBeUndefined();
});
