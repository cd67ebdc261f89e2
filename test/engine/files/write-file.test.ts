import {
  chmodSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { writeFileSafely } from "../../../src/engine/files/write-file";

/** Makes the next renames fail, as they do on Windows while a virus scanner has the file open. */
const busy = await vi.hoisted(async () => {
  const { default: fs } = await import("node:fs");
  const [busy, { rename }] = [{ times: 0 }, fs];
  const refusal = Object.assign(new Error("operation not permitted"), { code: "EPERM" });
  fs.rename = (from, to, done) => (busy.times-- > 0 ? done(refusal) : rename(from, to, done));
  return busy;
});

function fileWith(content, name = "kept.csv") {
  const folder = mkdtempSync(join(tmpdir(), "splitlens-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, name);
  writeFileSync(path, content);
  return { folder, path, read: () => readFileSync(path, "utf8") };
}

test("a rename that fails for a moment is tried again", async () => {
  const { folder, path, read } = fileWith("before");
  busy.times = 3;
  await writeFileSafely(path, "after", []);
  expect([read(), readdirSync(folder), busy.times]).toEqual(["after", ["kept.csv"], -1]);
});

test("content that fails half way leaves the old file, and no other", async () => {
  const { folder, path, read } = fileWith("before");
  async function* content() {
    yield "half";
    throw new Error("stopped");
  }
  await expect(writeFileSafely(path, content(), [])).rejects.toThrow("stopped");
  expect([read(), readdirSync(folder)]).toEqual(["before", ["kept.csv"]]);
});

test.skipIf(process.platform === "win32")("a file keeps its mode, and a link to it stays a link", async () => {
  const { folder, path, read } = fileWith("before");
  const link = join(folder, "link.csv");
  chmodSync(path, 0o660);
  symlinkSync(path, link);
  await writeFileSafely(link, "after", []);
  expect([read(), statSync(path).mode & 0o777, readlinkSync(link)]).toEqual(["after", 0o660, path]);
});

test("a read-only file is left alone", async () => {
  const { path, read } = fileWith("before");
  chmodSync(path, 0o444);
  await expect(writeFileSafely(path, "after", [])).rejects.toThrow("read-only");
  expect(read()).toBe("before");
});

test.each([
  ["model.json", readFileSync("test/fixtures/saved/version-1.tree.json", "utf8")],
  ["conflicted.tree.json", "<<<<<<< HEAD"],
])("an export never replaces the saved tree %s", async (name, content) => {
  const { path, read } = fileWith(content, name);
  await expect(writeFileSafely(path, "SELECT 1", [])).rejects.toThrow("is a saved tree");
  expect(read()).toBe(content);
});
