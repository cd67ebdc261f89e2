import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { mkdir, readFile, rename, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { stepTable, useEditor } from "../support/use-editor";

const VERSION_1 = readFileSync("test/fixtures/saved/version-1.tree.json", "utf8");
const NEWER = VERSION_1.replace('"version": 1', '"version": 99');
const local = (path) => VERSION_1.replace("../../../media/samples/churn.csv", path);
const steps = ["saved", "changing", "moving", "checkout", "reload", "lost", "steered"].map((name) => [
  `${name}.csv`,
  stepTable(10),
]);
const files = {
  ...Object.fromEntries(steps),
  "v1.tree.json": local("churn.csv"),
  "outside.tree.json": local("../churn.csv"),
  "linked.tree.json": local("link/churn.csv"),
  "edited.tree.json": local("churn.csv").replace('"maxLeaves": 5', '"maxLeaves": 3'),
  "newer.tree.json": NEWER,
};
let editor: Editor;
useEditor({ tables: ["media/samples/churn.csv"], files }, (started) => (editor = started));

const pathOf = (name) => join(editor.workspace, name);
const contentOf = (name) => readFile(pathOf(name), "utf8");
const jsonOf = async (name) => JSON.parse(await contentOf(name));
const shows = (text) => editor.view.locator("g.node", { hasText: text }).first().waitFor();
const says = (text) => editor.view.getByText(text).first().waitFor();
const button = (name) => editor.view.getByRole("button", { name, exact: true });
const openTab = (name) => editor.view.getByRole("tab", { name }).click();
const criterion = () => editor.view.getByLabel("Criterion", { exact: true });
const facts = () => editor.view.locator(".status-bar").innerText();
const isDirty = (name) => () => editor.tab(name).evaluate((tab) => tab.classList.contains("dirty"));
const settled = () => editor.view.locator("main[aria-busy=false]").waitFor();

async function press(keys) {
  await editor.view.locator(".legend .title").first().click();
  await editor.page.keyboard.press(keys);
}

async function setDepth(depth, leaves) {
  await editor.view.getByLabel("Max depth").fill(String(depth));
  await editor.page.keyboard.press("Enter");
  await expect.poll(facts).toContain(leaves);
}

async function fitAndSave(name) {
  await editor.fit(`${name}.csv`, "y");
  await press("Control+s");
  await editor.answerDialog(`${name}.tree.json`);
  await editor.tab(`y · ${name}.csv`).waitFor({ state: "detached" });
  await criterion().waitFor();
  return `${name}.tree.json`;
}

async function open(name) {
  await editor.showSidebar("Explorer");
  await editor.explorerItem(name).dblclick();
}

test("an unsaved tree undoes options, checkboxes and a whole drag, but typing first", async () => {
  const view = await editor.fit("churn.csv", "churned");
  const first = await facts();
  await setDepth(1, "2 leaves");
  await press("Control+z");
  await expect.poll(facts).toBe(first);
  expect(await view.getByLabel("Max depth").inputValue()).toBe("");
  await press("Control+Shift+z");
  await expect.poll(facts).toContain("2 leaves");

  await view.getByLabel("Max depth").press("End");
  await editor.page.keyboard.type("7");
  await editor.page.keyboard.press("Control+z");
  expect(await view.getByLabel("Max depth").inputValue()).toBe("1");

  await editor.showSidebar("SplitLens");
  await editor.sidebarRows("Columns").filter({ hasText: "contract" }).getByRole("checkbox").click();
  await view.locator("g.node", { hasText: "contract" }).waitFor({ state: "detached" });
  await editor.page.keyboard.press("Control+z");
  await shows("contract");
  expect(await facts()).toContain("2 leaves");
  await press("Control+z");
  await expect.poll(facts).toBe(first);

  await view.getByTitle("Resize the tree").click();
  const box = (await view.getByRole("slider").boundingBox())!;
  await editor.page.mouse.move(box.x + 0.2 * box.width, box.y + box.height / 2);
  await editor.page.mouse.down();
  for (const share of [0.7, 0.8, 0.95]) {
    const before = await facts();
    await editor.page.mouse.move(box.x + share * box.width, box.y + box.height / 2);
    await expect.poll(facts).not.toBe(before);
    await settled();
  }
  await editor.page.mouse.up();
  await editor.page.keyboard.press("Control+z");
  await expect.poll(facts).toBe(first);
  await expect.poll(() => view.locator(".size-readout b").innerText()).toBe(/\d+ leaves/.exec(first)![0]);
});

test("a saved tree has the dirty mark, undo, save, revert and save as", async () => {
  const name = await fitAndSave("saved");
  const sha256 = createHash("sha256").update(stepTable(10)).digest("hex");
  expect((await jsonOf(name)).data).toEqual({ path: "saved.csv", sha256 });

  await setDepth(0, "1 leaf");
  await expect.poll(isDirty(name)).toBe(true);
  await press("Control+z");
  await shows("x ≤ 10");
  await expect.poll(isDirty(name)).toBe(false);
  await editor.page.getByRole("button", { name: /^Redo Tree Change/ }).click();
  await expect.poll(facts).toContain("1 leaf");
  await press("Control+s");
  await expect.poll(isDirty(name)).toBe(false);
  expect(await jsonOf(name)).toMatchObject({ recipe: { maxDepth: 0 }, tree: { leaves: 1 } });

  await setDepth(1, "2 leaves");
  await editor.run("File: Revert File");
  await expect.poll(facts).toContain("1 leaf");
  await expect.poll(isDirty(name)).toBe(false);

  await mkdir(pathOf("models"));
  await editor.run("File: Save As...");
  await editor.answerDialog("models/copy.tree.json");
  await editor.tab("copy.tree.json").waitFor();
  expect((await jsonOf("models/copy.tree.json")).data).toEqual({ path: "../saved.csv", sha256 });
});

test("steering is saved, and undone like any change", async () => {
  const name = await fitAndSave("steered");
  await editor.view.locator("g.node", { hasText: "x ≤ 10" }).click();
  await editor.view.getByRole("slider").press("ArrowLeft");
  await button("Use this split").click();
  await button("1 decision").waitFor();
  await press("Control+s");
  await expect.poll(async () => (await jsonOf(name)).tree.nodes[0].split.threshold).toBe(9.5);
  await press("Control+z");
  await button("1 decision").waitFor({ state: "detached" });
  await expect.poll(isDirty(name)).toBe(true);
  await press("Control+y");
  await button("1 decision").waitFor();
  await expect.poll(isDirty(name)).toBe(false);
});

test("changed data leaves the saved tree, beside a refit, until the user takes that", async () => {
  const name = await fitAndSave("changing");
  await writeFile(pathOf("changing.csv"), stepTable(20));
  await says("changing.csv has changed");
  await shows("x ≤ 10");
  await openTab("Segments");
  await says("This tab needs the rows");
  await button("Compare with a refit").click();
  // The 40 rows with x from 11 to 20 were high, and are now low.
  await says("disagree on 40 of 120 rows");
  await says(/Saved tree was fitted to other rows, and splits on “x ≤ 10.*Refit prefers “x ≤ 20/);
  expect(await isDirty(name)()).toBe(false);

  await button("Use the refit").click();
  await expect.poll(isDirty(name)).toBe(true);
  await openTab("Tree");
  await shows("x ≤ 20");
  await press("Control+z");
  await shows("x ≤ 10");
  await says("changing.csv has changed");
  await writeFile(pathOf("changing.csv"), stepTable(10));
  await editor.view.getByText("has changed").waitFor({ state: "detached" });
});

test("it draws without its data, which can be located again", async () => {
  const name = await fitAndSave("moving");
  await editor.run("View: Close All Editors");
  await rename(pathOf("moving.csv"), pathOf("moved.csv"));
  await open(name);
  await says("moving.csv, was not found");
  await shows("x ≤ 10");
  await editor.view.locator("g.node", { hasText: "x ≤ 10" }).click();
  await says("Rival splits, charts and steering need the rows");
  await button("Try a row").click();
  await editor.view.getByLabel("x", { exact: true }).fill("3");
  await editor.view.locator("g.node.highlighted", { hasText: "40 rows" }).waitFor();
  await button("Locate the data…").click();
  await editor.answerDialog("moved.csv");
  await criterion().waitFor();
  await press("Control+s");
  await expect.poll(async () => (await jsonOf(name)).data.path).toBe("moved.csv");
});

test("the version 1 file opens, and one whose options give another tree says so", async () => {
  await open("v1.tree.json");
  await shows("monthly_charge ≤ 70");
  await openTab("Segments");
  await editor.view.getByRole("table", { name: "Segments" }).waitFor();
  await editor.run("View: Close All Editors");
  await open("edited.tree.json");
  await says("These options give another tree");
  expect(await facts()).toContain("5 leaves");
});

test("data outside the workspace, or behind a link, is read only when allowed", async () => {
  await writeFile(pathOf("../churn.csv"), await contentOf("churn.csv"));
  await symlink(pathOf(".."), pathOf("link"));
  await open("linked.tree.json");
  await says("has not been read");
  await rm(pathOf("link"));
  await editor.run("View: Close All Editors");
  await open("outside.tree.json");
  await says("has not been read");
  expect(await criterion().count()).toBe(0);
  await button("Read it").click();
  await criterion().waitFor();
});

test("a checkout is picked up, and a damaged or newer file is explained and never overwritten", async () => {
  const name = await fitAndSave("checkout");
  const sound = await contentOf(name);
  const conflicted = sound.replace('  "recipe"', '<<<<<<< HEAD\n  "recipe"');
  await writeFile(pathOf(name), VERSION_1);
  await shows("contract");
  await writeFile(pathOf(name), conflicted);
  await says("unresolved merge conflict");
  await writeFile(pathOf(name), sound);
  await criterion().waitFor();

  await setDepth(0, "1 leaf");
  await writeFile(pathOf(name), conflicted);
  await press("Control+s");
  await editor.notification("It was not replaced").waitFor();
  expect(await contentOf(name)).toBe(conflicted);
  await writeFile(pathOf(name), sound);
  await press("Control+s");
  await editor.page.getByRole("button", { name: "Overwrite" }).click();
  await expect.poll(async () => (await jsonOf(name)).tree.leaves).toBe(1);

  await open("newer.tree.json");
  await editor.tab("newer.tree.json").waitFor();
  await expect
    .poll(() => editor.view.getByRole("alert").innerText({ timeout: 2000 }))
    .toContain("saved by a newer SplitLens");
  await editor.page.getByRole("button", { name: "Export Tree" }).click();
  await editor.notification("There is no tree here").waitFor();
  await editor.view.getByRole("link", { name: "Open as text" }).click();
  await editor.page.locator(".view-line", { hasText: "99" }).first().waitFor();
  expect(await contentOf("newer.tree.json")).toBe(NEWER);
});

test("a reload keeps an unsaved tree with its panes, and a saved tree's unsaved changes", async () => {
  const name = await fitAndSave("reload");
  await setDepth(0, "1 leaf");
  await editor.fit("lost.csv", "y");
  await setDepth(0, "1 leaf");
  await editor.fit("churn.csv", "churned");
  await rm(pathOf("lost.csv"));
  await setDepth(2, "depth 2");
  await openTab("Compare");
  await button("Add a tree").click();
  await editor.view.getByLabel("Criterion of tree 3").selectOption("gain-ratio");
  // VS Code writes its backup about a second after a change.
  await editor.page.waitForTimeout(2500);
  await editor.run("Developer: Reload Window");
  await editor.page.waitForEvent("load");

  await expect.poll(() => editor.view.getByLabel("Criterion of tree 3").inputValue()).toBe("gain-ratio");
  expect(await editor.view.getByLabel("Max depth").first().inputValue()).toBe("2");
  await editor.tab("y · lost.csv").click();
  await says("The file was not found");
  await writeFile(pathOf("lost.csv"), stepTable(10));
  await expect.poll(facts).toContain("1 leaf");
  await editor.run("View: Close Editor");
  await editor.tab(name).click();
  await expect.poll(facts).toContain("1 leaf");
  expect(await isDirty(name)()).toBe(true);
  expect((await jsonOf(name)).tree.leaves).toBe(2);
  await press("Control+s");
  await expect.poll(async () => (await jsonOf(name)).tree.leaves).toBe(1);
});
