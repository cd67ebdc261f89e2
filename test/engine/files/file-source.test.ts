import { appendFile, mkdtemp, open, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openFile } from "../../../src/engine/files/file-source";
import { partReading } from "../../../src/table/build-in-parts";
import { readTable } from "../../../src/table/read-table";
import { readBytes } from "../../../src/table/source";
import { realPool } from "../../support/use-pool";
import { contentOf } from "../../table/read";

const folder = await mkdtemp(join(tmpdir(), "splitlens-"));
afterAll(() => rm(folder, { recursive: true }));

test("a file over 4 GB has its true size and its last bytes", async () => {
  const path = join(folder, "sparse.csv");
  const file = await open(path, "w");
  await file.write("end", 2 ** 32 + 5);
  await file.close();
  const source = await openFile(path);
  expect(source.size).toBe(2 ** 32 + 8);
  expect(Buffer.from(await readBytes(source.slice(2 ** 32).slice(5))).toString()).toBe("end");
});

test("a file of many chunks is read whole, and refused once it has changed", async () => {
  const path = join(folder, "growing.csv");
  await writeFile(path, `x,y\n${"1,2\n".repeat(700_000)}`);
  const source = await openFile(path);
  expect((await readTable(source, {})).rows).toBe(700_000);
  await appendFile(path, "3,4\n");
  await expect(readTable(source, {})).rejects.toThrow(/changed while it was being read/);
});

test("threads read their own parts of a file, whose rows vary in length, into memory that they use again", async () => {
  const path = join(folder, "parts.csv");
  const rows = Array.from({ length: 6000 }, (_, row) => [
    row % 11 ? row + 0.5 : null,
    "w".repeat(row === 3000 ? 5000 : 1 + ((row >> 8) % 40)),
  ]);
  await writeFile(path, ["x,word", ...rows].join("\n"));
  const pool = realPool(3);
  const table = await readTable(await openFile(path), {}, {}, { pool, partBytes: 6000 });
  expect(contentOf(table)).toEqual([
    ["x", ...rows.map(([x]) => x)],
    ["word", ...rows.map(([, word]) => word)],
  ]);
  expect(pool.answers.read).toBeGreaterThan(18);
});

test("a thread refuses a part of a file that has changed", async () => {
  const path = join(folder, "changing.csv");
  await writeFile(path, `x,y\n${"1,2\n".repeat(5000)}`);
  const { address } = await openFile(path);
  await appendFile(path, "3,4\n");
  const tasks = realPool(2).start(partReading, { format: {}, options: {}, columns: [] });
  await expect(tasks.run({ content: address, start: 0, usedUpTo: 0 }, 0)).rejects.toThrow(/changed while/);
  tasks.stop();
});

test("a missing file and a folder say why they cannot be read", async () => {
  await expect(openFile(join(folder, "absent.csv"))).rejects.toThrow(/absent.csv: no such file/);
  await expect(openFile(folder)).rejects.toThrow(/Cannot read .*directory/);
});
