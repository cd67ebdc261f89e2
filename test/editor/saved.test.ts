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
const steps = ["saved", "changing", "moving", "checkout", "reload", "lost", "steered", "closing", "named"].map(
  (name) => [`${name}.csv`, stepTable(10)],
);
const files = {
  ...Object.fromEntries(steps),
  "other.csv": "a,b\n1,2\n3,4\n",
  "outside.tree.json": local("../churn.csv"),
  "linked.tree.json": local("link/churn.csv"),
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

async function press(keys, place = ".legend .title") {
  await editor.view
    .locator(place)
    .first()
    .click({ position: { x: 2, y: 2 } });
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
  await editor.openFile(name);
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
  // The same keys on a Russian keyboard do not reach VS Code either.
  await editor.page.keyboard.type("7");
  const reachesWindow = await view.getByLabel("Max depth").evaluate((field) => {
    let isReached = false;
    window.addEventListener("keydown", () => (isReached = true), { once: true });
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "я", keyCode: 90, ctrlKey: true, bubbles: true }));
    return isReached;
  });
  expect(reachesWindow).toBe(false);
  await editor.page.keyboard.press("Control+z");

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

async function steer() {
  await editor.view.locator("g.node", { hasText: "x ≤ 10" }).click();
  await editor.view.getByRole("slider").press("ArrowLeft");
  await button("Use this split").click();
  await button("1 decision").waitFor();
}

test("an untouched fit closes freely, and a steered one is dirty and asks to be saved", async () => {
  await editor.fit("closing.csv", "y");
  await editor.execute("workbench.action.closeActiveEditor");
  await editor.tab("y · closing.csv").waitFor({ state: "detached" });

  await editor.fit("closing.csv", "y");
  await steer();
  await expect.poll(isDirty("y · closing.csv")).toBe(true);
  await editor.tab("y · closing.csv").click({ button: "middle" });
  await editor.page.getByRole("dialog").getByRole("button", { name: "Save", exact: true }).click();
  await editor.answerDialog("closing.tree.json");
  await editor.tab("y · closing.csv").waitFor({ state: "detached" });
  expect((await jsonOf("closing.tree.json")).tree.nodes[0].split.threshold).toBe(9.5);
});

test("Save Tree keeps the undo history and the test set", async () => {
  await editor.fit("steered.csv", "y");
  await steer();
  await openTab("Score");
  await editor.view.getByRole("button", { name: /test set/i }).click();
  await editor.answerDialog("saved.csv");
  await says("saved.csv");
  await press("Control+s", ".verdict");
  await editor.answerDialog("steered.tree.json");
  await editor.tab("y · steered.csv").waitFor({ state: "detached" });
  await openTab("Score");
  await says("saved.csv");
  await openTab("Tree");
  await expect.poll(isDirty("steered.tree.json")).toBe(false);
  await press("Control+z");
  await shows("x ≤ 10");
  await expect.poll(isDirty("steered.tree.json")).toBe(true);
  await press("Control+y");
  await button("1 decision").waitFor();
  await expect.poll(isDirty("steered.tree.json")).toBe(false);
});

test("a tree follows its data when that is renamed in the Explorer", async () => {
  await editor.fit("named.csv", "y");
  await steer();
  await editor.chooseForFile("named.csv", "Rename");
  const input = editor.page.locator(".explorer-folders-view input");
  await input.fill("renamed.csv");
  await input.press("Enter");
  await editor.tab("y · renamed.csv").click();
  await press("Control+s");
  await editor.answerDialog("renamed.tree.json");
  await editor.tab("renamed.tree.json").waitFor();
  const { data, tree } = await jsonOf("renamed.tree.json");
  expect([data.path, tree.nodes[0].split.threshold]).toEqual(["renamed.csv", 9.5]);
});

test("changed data leaves the saved tree, beside a refit, until the user takes that", async () => {
  const name = await fitAndSave("changing");
  await writeFile(pathOf("changing.csv"), stepTable(20));
  await says("changing.csv does not have the rows");
  await shows("x ≤ 10");
  await openTab("Segments");
  await editor.view.getByRole("table", { name: "Segments" }).waitFor();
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
  await says("changing.csv does not have the rows");
  await writeFile(pathOf("changing.csv"), stepTable(10));
  await editor.view.getByText("does not have the rows").waitFor({ state: "detached" });
});

test("it draws without its data, which can be located again", async () => {
  const name = await fitAndSave("moving");
  await editor.closeAll();
  await rename(pathOf("moving.csv"), pathOf("moved.csv"));
  await open(name);
  await says("moving.csv was not found");
  await shows("x ≤ 10");
  await editor.view.locator("g.node", { hasText: "x ≤ 10" }).click();
  await says("Rival splits, charts and steering need the rows");
  await button("Try a row").click();
  await editor.view.getByLabel("x", { exact: true }).fill("3");
  await editor.view.locator("g.node.highlighted", { hasText: "40 rows" }).waitFor();
  await button("Locate the data…").click();
  await editor.answerDialog("other.csv");
  await says("cannot be this tree's data");
  await button("Locate the data…").click();
  await editor.answerDialog("moved.csv");
  await criterion().waitFor();
  await press("Control+s");
  await expect.poll(async () => (await jsonOf(name)).data.path).toBe("moved.csv");
});

test("data outside the workspace, or behind a link, is read only when allowed", async () => {
  await writeFile(pathOf("../churn.csv"), await contentOf("churn.csv"));
  await symlink(pathOf(".."), pathOf("link"));
  await open("linked.tree.json");
  await says("has not been read");
  await rm(pathOf("link"));
  await editor.closeAll();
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

test("a reload keeps every tree: untouched, changed, without its data, and saved with changes", async () => {
  const name = await fitAndSave("reload");
  await setDepth(0, "1 leaf");
  await editor.fit("lost.csv", "y");
  await setDepth(0, "1 leaf");
  await editor.fit("churn.csv", "churned");
  await rm(pathOf("lost.csv"));
  await openTab("Compare");
  await button("Add a tree").click();
  await editor.view.getByLabel("Criterion of tree 3").selectOption("gain-ratio");
  await editor.view.getByRole("region", { name: "Tree 3" }).locator("g.node").first().waitFor();
  await expect.poll(editor.server.backups).toBe(2);
  await editor.reload();

  await expect.poll(() => editor.view.getByLabel("Criterion of tree 3").inputValue()).toBe("gain-ratio");
  // A tab has its own title only once it has been shown.
  await editor.tab("lost.tree.json").click();
  await says("lost.csv was not found");
  expect([await facts(), await isDirty("y · lost.csv")()]).toEqual([expect.stringContaining("1 leaf"), true]);
  await writeFile(pathOf("lost.csv"), stepTable(10));
  await criterion().waitFor();
  await editor.tab(name).click();
  await expect.poll(facts).toContain("1 leaf");
  expect(await isDirty(name)()).toBe(true);
  expect((await jsonOf(name)).tree.leaves).toBe(2);
  await press("Control+s");
  await expect.poll(async () => (await jsonOf(name)).tree.leaves).toBe(1);
});
