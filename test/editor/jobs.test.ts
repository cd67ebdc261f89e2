import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "d3-array";
import Papa from "papaparse";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";

const WEIGHT = "宝石の重さ（カラット、小数点以下二桁まで測定）";
const PRICE = "Цена камня на последнем аукционе в долларах";
const gem = (i) => [
  (i % 40) / 20 + 0.2,
  ["جيد", "ممتاز"][(i >> 6) % 2],
  (i % 40) ** 2 * 9 + ((i >> 6) % 2) * 300 + i / 8,
];
const files = { "gems.csv": [[WEIGHT, "جودة القطع", PRICE], ...range(800).map(gem)].join("\n") };

const shared = process.env.SPLITLENS_SHARED_DATA;
const CHURN = [
  ["churn.csv", "churned", "Yes"],
  ["telco-churn.csv", "Churn", "Yes"],
];
const PRICES = [
  ["gems.csv", PRICE, WEIGHT],
  ["diamonds.csv", "price", "carat"],
];
const PUBLIC = ["telco-churn.csv", "diamonds.csv"];
const NO_TABLE = "Set SPLITLENS_SHARED_DATA to the folder of public tables.";
const real = shared ? PUBLIC.map((name) => join(shared, "real", name)) : [];

let editor: Editor;
// Beside the Explorer, this leaves the tree about half of a laptop's screen.
const viewport = { width: 960, height: 800 };
useEditor({ tables: ["media/samples/churn.csv", ...real], files, viewport }, (started) => (editor = started));

const button = (name) => editor.view.getByRole("button", { name, exact: true });
const openTab = (name) => editor.view.getByRole("tab", { name }).click();
const contentOf = (name) => readFile(join(editor.workspace, name), "utf8");
const rowsOf = async (name) => Papa.parse(await contentOf(name), { header: true, skipEmptyLines: true }).data;
const shareOf = (rows, target, label) => rows.filter((row) => row[target] === label).length / rows.length;

async function expectRoomForAll() {
  const [drawing, tools] = await Promise.all(
    [".viewport", ".diagram-tools"].map((part) => editor.view.locator(part).boundingBox()),
  );
  expect(tools.y).toBeGreaterThanOrEqual(drawing.y + drawing.height - 1);
  const overflow = (page) => [page.scrollWidth - page.clientWidth, page.scrollHeight - page.clientHeight];
  expect(await editor.view.locator("html").evaluate(overflow)).toEqual([0, 0]);
}

test.for(CHURN)("an analyst saves the riskiest segments of %s", async ([file, target, label], { skip }) => {
  skip(!shared && PUBLIC.includes(file), NO_TABLE);
  const view = await editor.fit(file, target);
  await view.getByText(/validated accuracy/).waitFor();
  await expectRoomForAll();
  await openTab("Segments");
  for (const rank of [1, 2]) await view.getByRole("checkbox").nth(rank).check();
  const promised = await view.locator(".segments-tab > footer").innerText();
  await button("Save their rows…").click();
  await editor.answerDialog(`risky-${file}`);
  await editor.notification(/Saved .* rows/).waitFor();

  const [all, risky] = [await rowsOf(file), await rowsOf(`risky-${file}`)];
  const [, rows, rate] = /([\d,]+) training rows .*?rate ([\d.]+)%/.exec(promised);
  expect(risky.length.toLocaleString("en")).toBe(rows);
  expect(100 * shareOf(risky, target, label)).toBeCloseTo(Number(rate), 1);
  expect(shareOf(risky, target, label)).toBeGreaterThan(2 * shareOf(all, target, label));
  expect(new Set(risky.map((row) => row["segment rule"])).size).toBe(2);
});

test("a teacher shows that error cannot tell a split with a pure branch from one without", async () => {
  await editor.setTheme("high-contrast");
  await editor.run("SplitLens: Open Sample");
  await editor.pick("The tie that error cannot break");
  await editor.view.getByText(/Error ties these two splits.*Gini prefers “B is right”/).waitFor();

  await openTab("Tree");
  await editor.view.getByRole("treeitem", { level: 1 }).click();
  const rivals = editor.view.getByRole("region", { name: "Rival splits" });
  const ranking = async () => (await rivals.innerText()).replace(/\s+/g, " ");
  await expect.poll(ranking).toMatch(/A is right 0\.250000 winner .*B is right 0\.250000 tied/);
  expect(await editor.view.getByRole("tooltip").count()).toBe(0);
  await editor.view.getByLabel("Criterion").selectOption("gini");
  await expect.poll(ranking).toMatch(/B is right 0\.166667 winner .*A is right 0\.125000/);
  await expectRoomForAll();
});

test.for(PRICES)(
  "an engineer rounds a cut in %s and ships the tree as SQL",
  async ([file, target, column], { skip }) => {
    skip(!shared && PUBLIC.includes(file), NO_TABLE);
    await editor.setTheme("dark");
    const view = await editor.fit(file, target);
    await view
      .getByRole("status")
      .getByText(/validated R²/)
      .waitFor();
    await view.getByRole("treeitem", { level: 1 }).click();
    await view.getByLabel("Threshold", { exact: true }).fill("1");
    await editor.page.keyboard.press("Enter");
    await button("Use this split").click();
    await view.getByRole("treeitem", { name: new RegExp(`^${column} ≤ 1\\?.*steered`) }).waitFor();
    await view.getByText(/training R².*before steering/).waitFor();
    await expectRoomForAll();

    await editor.run("SplitLens: Export Tree…");
    for (const choice of ["SQL", "PostgreSQL"]) await editor.pick(choice);
    await editor.quickPick.getByText("The table to score").waitFor();
    await editor.page.keyboard.press("Enter");
    await editor.pick("Save to File");
    await editor.answerDialog(`${file}.sql`);
    const sql = () => contentOf(`${file}.sql`).catch(() => "");
    await expect.poll(sql).toContain(`source."${column}"`);
    expect(await sql()).toMatch(/SELECT\s+source\.\*,\s+CASE\s+WHEN input\.\S+ (<=|>) 1 /);
  },
);
