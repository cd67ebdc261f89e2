import { appendFile, mkdtemp, open, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, test } from "vitest";
import { openFile } from "../../../src/engine/files/file-source";
import { readTable } from "../../../src/table/read-table";
import { readBytes } from "../../../src/table/source";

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

test("a missing file and a folder say why they cannot be read", async () => {
  await expect(openFile(join(folder, "absent.csv"))).rejects.toThrow(/absent.csv: no such file/);
  await expect(openFile(folder)).rejects.toThrow(/Cannot read .*directory/);
});
