import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range } from "d3-array";
import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

const SCALE = ["Disagree", "Neutral", "Agree"];
const line = (cell: (column: number) => string | number) => Array.from({ length: 5000 }, (_, at) => cell(at)).join();
const files = {
  "step.csv": stepTable(10),
  "changing.csv": stepTable(10),
  "colons.csv": stepTable(10, 120, ":"),
  "bare-utf16.csv": Buffer.from(stepTable(10, 120, ":").replace("x", "値"), "utf16le"),
  "dates.csv": "day,y\n01/02/2024,a\n01/02/2024,a\n03/02/2024,b\n03/02/2024,b\n,b\n",
  "survey.csv": csvOf({
    view: range(60).map((row) => SCALE[row % 3]),
    week: range(60).map((row) => `${1960 + row}Q1`),
    level: range(60).map((row) => (row % 20 ? row : -999)),
    y: range(60).map((row) => (row % 3 ? "stay" : "go")),
  }),
  // Łódź and Gdańsk in Windows-1250.
  "towns.csv": Buffer.from("town,y\n\xa3\xf3d\x9f,a\nGda\xf1sk,b\n\xa3\xf3d\x9f,a\nGda\xf1sk,b\n", "latin1"),
  "wide.csv": [line((at) => `c${at}`), ...[0, 1, 2, 3].map((row) => line((at) => at + (row % 2)))].join("\n"),
};
let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const field = (label: string) => editor.view.getByLabel(label, { exact: true });
const button = (name: string) => editor.view.getByRole("button", { name });
const names = () => editor.view.locator(".column-grid thead th").allInnerTexts();
const cells = (label: string) =>
  editor.view
    .locator(".column-grid tr", { has: editor.view.getByRole("rowheader", { name: label, exact: true }) })
    .locator("td")
    .allInnerTexts();

async function openData(file: string) {
  await editor.fit(file, "y");
  await editor.view.getByRole("tab", { name: "Data" }).click();
}

async function openWithoutTree(file: string) {
  await editor.chooseFit(file);
  await editor.pick("Check how the file is read");
  await editor.tab(`Data · ${file}`).waitFor();
}

async function enter(label: string, text: string) {
  await field(label).fill(text);
  await field(label).press("Enter");
}

test("shows what was understood, and a note's button makes its change", async () => {
  await openData("dates.csv");
  await expect.poll(() => cells("Line 2")).toEqual(["2024-01-02", "a"]);
  expect(await cells("Missing")).toEqual(["1 (20%)", "0"]);
  await expect.poll(() => cells("Distinct")).toEqual(["2", "2"]);
  await button("Make this change").click();
  await expect.poll(() => cells("Line 2")).toEqual(["2024-02-01", "a"]);
  expect(await field("Date order").inputValue()).toBe("dmy");
  await enter("Missing values", "01/02/2024, zz");
  await expect.poll(() => cells("Missing")).toEqual(["3 (60%)", "0"]);
});

test("a file with an unusual delimiter is put right from the quick pick", async () => {
  await openWithoutTree("colons.csv");
  await expect.poll(names).toEqual(["x:noise:y"]);
  await field("Delimiter").selectOption("colon");
  await expect.poll(names).toEqual(["x", "noise", "y"]);
  await field("Target").selectOption("y");
  await editor.view.locator("g.node", { hasText: "x ≤ 10" }).waitFor();
  await editor.tab("y · colons.csv").waitFor();
});

test("a file that cannot be read is put right from the error", async () => {
  await editor.chooseFit("bare-utf16.csv");
  await editor.notification("bare-utf16.csv").getByRole("button", { name: "Check How It Is Read" }).click();
  await editor.view.getByText("The file could not be read").waitFor();
  await field("Delimiter").selectOption("colon");
  await field("Encoding").selectOption("UTF-16 LE");
  await expect.poll(names).toEqual(["値", "noise", "y"]);
});

test("the target follows a rename, and the tree returns when a lost target does", async () => {
  await openData("step.csv");
  await enter("Header row", "2");
  await editor.tab("low · step.csv").waitFor();
  await button("Reset all to auto").click();
  await editor.tab("y · step.csv").waitFor();

  await field("Delimiter").selectOption("pipe");
  await editor.tab("Data · step.csv").waitFor();
  await expect.poll(names).toEqual(["x,noise,y"]);
  await field("Delimiter").selectOption("comma");
  await editor.tab("y · step.csv").waitFor();
});

test("a type that cannot be applied can be taken back, and a given one follows a rename", async () => {
  await openData("changing.csv");
  await field("Type of noise").selectOption("number");
  await editor.view.getByText('No cell of "noise" is a number').waitFor();
  await button("Go back").click();
  await expect.poll(() => field("Type of noise").inputValue()).toBe("");

  await field("Type of x").selectOption("category");
  await editor.view.getByText("27 others").waitFor();
  await writeFile(join(editor.workspace, "changing.csv"), stepTable(10).replace("x", "z"));
  await expect.poll(names).toEqual(["z", "noise", "y"]);
  await button("Work out the type of z").click();
  await expect.poll(() => field("Type of z").inputValue()).toBe("");
});

test("5,000 columns come a page at a time, and can be searched", async () => {
  await openWithoutTree("wide.csv");
  await expect.poll(names).toHaveLength(40);
  await button("Previous columns").click();
  await expect.poll(async () => (await names()).at(-1)).toBe("c4999");
  await field("Find a column").fill("C4321");
  await expect.poll(() => cells("Line 3")).toEqual(["4322"]);
});

test("a marker is undone in one click, dates take a pattern, and categories an order", async () => {
  await openData("survey.csv");
  await expect.poll(() => cells("Missing")).toEqual(["0", "0", "3 (5%)", "0"]);
  await editor.view.locator(".notes .message", { hasText: "-999" }).getByRole("button").click();
  await expect.poll(() => cells("Missing")).toEqual(["0", "0", "0", "0"]);

  await field("Type of week").selectOption("date pattern…");
  await button("Cancel").click();
  await expect.poll(() => field("Type of week").inputValue()).toBe("");
  await field("Type of week").selectOption("date pattern…");
  await enter("Date pattern", "yyyy'Q'Q");
  await expect.poll(() => cells("Line 2")).toEqual(["Disagree", "1960-01-01", "-999", "go"]);

  await field("Type of view").selectOption("ordered…");
  for (const level of SCALE) await editor.view.locator(".rank", { hasText: new RegExp(` ${level}$`) }).click();
  await button("Apply").click();
  await editor.view.getByRole("tab", { name: "Tree" }).click();
  await editor.view.locator("g.node", { hasText: "view is at least Neutral" }).waitFor();
});

test("the editor's encoding for a file is respected, and its text shown beside the override", async () => {
  await editor.openFile("towns.csv");
  await editor.tab("towns.csv").waitFor();
  await editor.run("Change File Encoding");
  await editor.pick("Reopen with Encoding");
  await editor.pick("Windows 1250");
  await editor.page.locator(".statusbar").getByText("Windows 1250").waitFor();
  await openData("towns.csv");
  await expect.poll(() => field("Text in this encoding").innerText()).toBe("Gdańsk, Łódź");
  await field("Encoding").selectOption("windows-1252");
  await expect.poll(() => field("Text in this encoding").innerText()).toBe("Gdañsk, £ódŸ");
});
