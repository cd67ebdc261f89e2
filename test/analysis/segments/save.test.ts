import { mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { range } from "d3-array";
import { expect, onTestFinished, test } from "vitest";
import { LOCAL_DISK } from "../../../src/engine/files/local-disk";
import { WorkerEngine } from "../../../src/engine/rpc/worker-engine";
import { BY_RATE, RECIPE, TEST, TRAINING } from "./tables";

async function fitted(content, recipe = RECIPE) {
  const folder = mkdtempSync(join(tmpdir(), "splitlens-save-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [path, output] = [join(folder, "data.csv"), join(folder, "out.csv")];
  writeFileSync(path, content);
  const engine = new WorkerEngine(LOCAL_DISK);
  await engine.loadFrom({ path }, recipe.read ?? {});
  const { segments } = await engine.query(recipe, "segments", BY_RATE);
  const saved = () => readFileSync(output, "utf8");
  const save = (count, to = output, job = undefined) => {
    const ids = segments.slice(0, count).map(({ id }) => id);
    return engine
      .saveRows({ recipe }, { ids, origin: { path }, to: { path: to, keep: [path] } }, job)
      .then(({ count }) => count);
  };
  return { engine, folder, path, output, segments, save, saved };
}

const basicLines = TRAINING.split("\n").filter((line) => line.includes("basic"));

test("a segment's rows are saved in the file's order, with every column", async () => {
  const { save, saved } = await fitted(TRAINING);
  expect(await save(1)).toBe(100);
  expect(saved()).toBe(`\uFEFFcustomer,plan,left\n${basicLines.join("\n")}\n`);
});

test("rows of several segments carry their rule, under a heading of its own", async () => {
  const { save, saved } = await fitted(TRAINING.replace("customer", "Segment Rule"));
  expect(await save(2)).toBe(300);
  const lines = saved().split("\n");
  expect([lines[0], lines[1], lines[300]]).toEqual([
    "\uFEFFSegment Rule,plan,left,segment rule 2",
    "c0,basic,yes,plan is basic",
    "c299,plus,no,plan is not basic or pro",
  ]);
});

test("formulas become text, while negative numbers and quoted lines stay as they are", async () => {
  const notes = ["=1+1", "-5.5", "@SUM(A1)", "-2+3", '"two\nlines, ""quoted"""', "007"];
  const rows = notes.map((note) => `${note},basic,yes\n\nz,pro,no\nz,basic,\n`).join("");
  const { save, saved } = await fitted(`Exported on Monday\n\n=note,plan,left\n${rows}`, {
    ...RECIPE,
    exclude: ["=note"],
  });
  await save(1);
  const expected = ["'=1+1", "-5.5", "'@SUM(A1)", "'-2+3", notes[4], "007"];
  expect(saved()).toBe(`\uFEFF'=note,plan,left\n${expected.map((note) => `${note},basic,yes\n`).join("")}`);
});

test("a UTF-16 file with semicolons keeps its letters, semicolons and decimal commas", async () => {
  const text = "\uFEFFgröße;left\r\n-1,5;yes\r\n-2,5;yes\r\n3,5;no\r\n4,5;no\r\n";
  const { save, saved } = await fitted(Buffer.from(text, "utf16le"));
  await save(1);
  expect(saved()).toBe('\uFEFFgröße;left\n"-1,5";yes\n"-2,5";yes\n');
});

test("a tree of a sample saves the whole file's rows", async () => {
  const { save, saved, segments } = await fitted(TRAINING, { ...RECIPE, read: { sample: 120 } });
  expect(segments[0].training.rows).toBeLessThan(100);
  await save(1);
  expect(saved().split("\n").slice(1, -1)).toEqual(basicLines);
});

test("the source is never replaced, by its name or through a link", async () => {
  const { save, path, folder } = await fitted(TRAINING);
  symlinkSync(path, join(folder, "link.csv"));
  for (const to of [path, join(folder, "link.csv")]) await expect(save(1, to)).rejects.toThrow("was not replaced");
  expect(readFileSync(path, "utf8")).toBe(TRAINING);
});

test("a save that fails part way leaves the old file, and nothing beside it", async () => {
  const { save, saved, path, output, folder } = await fitted(TRAINING);
  writeFileSync(output, "before");
  writeFileSync(path, `${TRAINING}${"c,pro,no\n".repeat(200_000)}"never closed`);
  await expect(save(1)).rejects.toThrow(/quote/);
  expect(saved()).toBe("before");
  expect(readdirSync(folder)).toEqual(["data.csv", "out.csv"]);
});

test("the saved table has test figures, if asked", async () => {
  const { engine, output, saved } = await fitted(TRAINING);
  const test = { name: "test.csv", key: "1", origin: { text: TEST } };
  expect(
    await engine.saveSegmentTable({ recipe: RECIPE }, { view: BY_RATE, test, to: { path: output, keep: [] } }),
  ).toEqual({ count: 3 });
  expect(saved().split("\n")[1]).toMatch(
    /^\d,plan is basic,100,0.25,0.8,0.7111\d+,0.8666\d+,2.2857\d+,10,0.3+,0.6,.*,0.9,0.77\d+,0.68\d+,0.87\d+$/,
  );
});

test("the saved table names every category that the screen abridges", async () => {
  const rows = range(400).map((row) => `k${row % 40},${row % 2 ? "yes" : "no"}\n`);
  const { engine, output, saved, segments } = await fitted(`kind,left\n${rows.join("")}`);
  await engine.saveSegmentTable({ recipe: RECIPE }, { view: BY_RATE, to: { path: output, keep: [] } });
  expect(segments[0].rule).toContain("9 more");
  // One segment is these twenty, and the other all but them.
  expect(saved().match(/k\d+/g)).toHaveLength(40);
});
