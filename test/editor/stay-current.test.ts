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

test("a change on disk refits", async () => {
  await editor.fit("changed [1].csv", "y");
  await shows("x ≤ 10");
  await writeFile(pathOf("changed [1].csv"), stepTable(20));
  await shows("x ≤ 20");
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

test("a half-written file keeps its tree until it is whole", async () => {
  await editor.fit("cut.csv", "y");
  const whole = stepTable(20);
  await writeFile(pathOf("cut.csv"), "");
  await editor.view.getByText(/half written.*empty/).waitFor();
  await writeFile(pathOf("cut.csv"), whole.slice(0, whole.indexOf("28,p,") + 4));
  await editor.view.getByText(/half written.*line 110/).waitFor();
  await shows("x ≤ 10");
  await writeFile(pathOf("cut.csv"), whole);
  await shows("x ≤ 20");
  expect(await editor.view.getByText("half written").count()).toBe(0);
});

test("unsaved text is fitted, and the file again once the edit is reverted", async () => {
  await editor.explorerItem("edited.csv").dblclick();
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
