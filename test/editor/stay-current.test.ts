import { readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

const names = ["changed [1].csv", "deleted.csv", "cut.csv", "edited.csv"];
let editor: Editor;
useEditor({ files: Object.fromEntries(names.map((name) => [name, stepTable(10)])) }, (started) => (editor = started));

const pathOf = (name: string) => join(editor.workspace, name);
const shows = (text: string) => editor.view.locator("g.node", { hasText: text }).waitFor();

test("a change on disk refits, and a row being tried is read again", async () => {
  await editor.fit("changed [1].csv", "y");
  await editor.view.getByRole("button", { name: "Try a row" }).click();
  await editor.view.getByText("The file says low.").waitFor();
  await writeFile(pathOf("changed [1].csv"), stepTable(20).replace("low", "high"));
  await shows("x ≤ 20");
  await editor.view.getByText("The file says high.").waitFor();
});

test("a deleted file keeps its tree, says so, and refits when it is back", async () => {
  await editor.fit("deleted.csv", "y");
  await rm(pathOf("deleted.csv"));
  await editor.view.getByText("deleted.csv was deleted").waitFor();
  await shows("x ≤ 10");
  await writeFile(pathOf("deleted.csv"), stepTable(20));
  await shows("x ≤ 20");
  expect(await editor.view.getByText("was deleted").count()).toBe(0);
});

test("without its target a tree is marked as out of date, and another can be chosen, also after a reload", async () => {
  await editor.fit("cut.csv", "y");
  await writeFile(pathOf("cut.csv"), stepTable(20).replace(/,\w+$/gm, ""));
  await editor.view.getByText("does not match cut.csv").waitFor();
  await editor.reload();
  await editor.view.getByLabel("Target").selectOption("noise");
  await editor.tab("noise · cut.csv").waitFor();
});

test("unsaved text is fitted, and the file again once the edit is reverted", async () => {
  await editor.openFile("edited.csv");
  await editor.page.locator(".view-line", { hasText: "x,noise,y" }).click();
  await editor.page.keyboard.press("Home");
  await editor.page.keyboard.type("new_");
  await editor.tab("edited.csv").and(editor.page.locator(".dirty")).waitFor();
  await editor.fit("edited.csv", "y");
  await shows("new_x ≤ 10");
  expect(await readFile(pathOf("edited.csv"), "utf8")).toBe(stepTable(10));

  await editor.tab("edited.csv").click();
  await editor.run("File: Revert File");
  await editor.tab("y · edited.csv").click();
  await editor.view.locator("g.node", { hasText: "new_x" }).waitFor({ state: "detached" });
  await shows("x ≤ 10");
});
