import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "d3-array";
import { randomLcg } from "d3-random";
import { expect, test } from "vitest";
import { plansCsv, TEST, TRAINING } from "../analysis/segments/tables";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

function largeTable() {
  const random = randomLcg(0.5);
  const row = () => {
    const cells = range(8).map(() => Math.floor(random() * 1000));
    return `${cells},${cells[0] + cells[1] + 600 * random() > 1300 ? "high" : "low"}\n`;
  };
  return `${[..."abcdefgh"]},y\n${range(300_000).map(row).join("")}`;
}

let editor: Editor;
const files = {
  "plans.csv": TRAINING,
  "later.csv": TEST,
  "unlabelled.csv": "plan\nbasic\n",
  "renamed.csv": TEST.replaceAll("plus", "extra"),
  "marks.csv": stepTable(10).replace(/^\d+/gm, "$&.5"),
  "commas.csv": "x;y\n1,250;low\n2,500;low\n",
  "large.csv": largeTable(),
};
useEditor({ files }, (started) => (editor = started));

const button = (name) => editor.view.getByRole("button", { name });
const openTab = (name) => editor.view.getByRole("tab", { name }).click();
const contentOf = (name) => readFile(join(editor.workspace, name), "utf8");
const rowsOf = async (name, within = editor.view) => {
  const rows = await within.getByRole("table", { name }).locator("tbody tr").allInnerTexts();
  return rows.map((row) => row.replace(/\s+/g, " ").trim());
};
const segments = async () => (await rowsOf("Segments")).slice(1);

async function openSegments() {
  await editor.fit("plans.csv", "left");
  await openTab("Segments");
  await expect.poll(segments).toHaveLength(3);
}

test("segments are sorted, turned to another class, and lead to their leaf", async () => {
  await openSegments();
  expect((await segments())[0]).toMatch(/^plan is basic 100 25% 80% 2.29× 7\d(\.\d)?% [\d.]+% to [\d.]+%$/);
  await editor.view.getByLabel("Rate of left =").selectOption("no");
  await expect.poll(async () => (await segments())[0]).toMatch(/^plan is pro 100 25% 100%/);
  await editor.view.getByRole("button", { name: "Rows", exact: true }).click();
  await expect.poll(async () => (await segments())[0]).toMatch(/^plan is not basic or pro 200/);

  await button("plan is not basic or pro").click();
  await expect
    .poll(() => editor.view.locator(".inspector").innerText())
    .toMatch(/200 rows[^]*plan is not basic or pro/);
});

test("the riskiest segments' rows and the table are saved and copied, but never over the data", async () => {
  await openSegments();
  for (const plan of ["basic", "not basic or pro"]) await editor.view.getByLabel(`Tick plan is ${plan}`).check();
  await editor.view.getByText("300 training rows (75%), rate 46.7%, 100% of all yes").waitFor();
  await button("Save their rows…").click();
  await editor.answerDialog("risky.csv");
  await editor.notification("Saved 300 rows to risky.csv").waitFor();
  expect(await contentOf("risky.csv")).toContain("customer,plan,left,segment rule\nc0,basic,yes,plan is basic\n");

  await button("Save table…").click();
  await editor.answerDialog("table.csv");
  await editor.notification("Saved 3 segments to table.csv").waitFor();
  expect(await contentOf("table.csv")).toContain(",plan is basic,100,0.25,0.8,");

  await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button("Copy table").click();
  await editor.view.getByText("Copied 3 segments.").waitFor();
  expect(await editor.page.evaluate(() => navigator.clipboard.readText())).toContain("\tplan is basic\t100\t0.25\t");

  await button("Save these rows as CSV…").first().click();
  await editor.answerDialog("plans.csv");
  await editor.quickPick.getByText(/already exists/).waitFor();
  await editor.page.keyboard.press("Enter");
  await editor.notification("was not replaced").waitFor();
  expect(await contentOf("plans.csv")).toBe(TRAINING);
});

test("a test set stands beside the training figures, follows its file, and can be removed", async () => {
  await openSegments();
  await button("Choose a test set…").click();
  await editor.answerDialog("unlabelled.csv");
  await editor.view.getByRole("alert").getByText('It lacks the target, "left"').waitFor();
  await expect.poll(segments).toHaveLength(3);

  await button("Change the test set").click();
  await editor.answerDialog("later.csv");
  await expect.poll(async () => (await segments())[0]).toMatch(/2.29× .* 10 60% 31.3% to 83.2%$/);
  await button("plan is basic").click();
  const sides = (owner) => () => rowsOf("Training and test", owner);
  await expect.poll(sides(editor.view.locator(".inspector"))).toEqual(["Rows 100 10", "no 20% 40%", "yes 80% 60%"]);
  await editor.view.locator("g.node", { hasText: "400 rows" }).hover();
  await expect.poll(sides(editor.view.getByRole("tooltip"))).toContain("Rows 400 30");
  await openTab("Score");
  await expect.poll(() => editor.view.getByRole("region", { name: "Test set" }).innerText()).toMatch(/30 rows[^]*40%/);

  await openTab("Segments");
  await writeFile(join(editor.workspace, "later.csv"), plansCsv([["basic", 100, 80]]));
  await editor.view.getByText("The test rows are also training rows").waitFor();
  await button("Remove the test set").click();
  await expect.poll(async () => (await segments())[0]).toMatch(/2.29× [\d.]+% [\d.]+% to [\d.]+%$/);
});

test("a refused test set can be used anyway, and its notes then stand with its figures", async () => {
  await openSegments();
  await button("Choose a test set…").click();
  await editor.answerDialog("renamed.csv");
  await editor.view.getByRole("alert").getByRole("button", { name: "Go on anyway" }).click();
  const note = /20 test rows have a category that the tree never met/;
  await editor.view.getByRole("group", { name: "Notes on the test set" }).getByText(note).waitFor();
  await openTab("Tree");
  await editor.view.locator("g.node", { hasText: "400 rows" }).hover();
  await editor.view.getByRole("tooltip").getByText(note).waitFor();
});

test("a link in a test set's note changes how that file alone is read", async () => {
  await editor.fit("marks.csv", "y");
  await openTab("Score");
  await button("Choose a test set…").click();
  await editor.answerDialog("commas.csv");
  const score = () => editor.view.getByRole("region", { name: "Test set" }).innerText();
  await expect.poll(score).toMatch(/Test accuracy\s+100%/);
  await button("Read decimal points").click();
  await expect.poll(score).toMatch(/Test accuracy\s+0%/);
  await openTab("Tree");
  await editor.view.locator("g.node", { hasText: /x\s*≤ 11\?/ }).waitFor();
});

test("a large table's first tree is marked as provisional until it settles, and its segments are paged", async () => {
  await editor.chooseFit("large.csv");
  await editor.pick("y");
  const mark = editor.view.getByRole("note").filter({ hasText: "Provisional" });
  await mark.waitFor();
  await mark.waitFor({ state: "detached", timeout: 90_000 });
  await editor.view.getByText(/validated accuracy/).waitFor();

  await openTab("Segments");
  await button("Next segments").click();
  await editor.view.getByText(/^51–\d+ of/).waitFor();
});
