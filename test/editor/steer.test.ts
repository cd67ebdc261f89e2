import { expect, test } from "vitest";
import { csvOf } from "../analysis/fit-text";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";
import { growTree } from "../support/view-menu";

const x = [1, 2, 3, 4, 5, 6, 7, 8];
const y = [..."AABABBBB"];
const cells = Array.from({ length: 640 }, (_, i) => [i % 8, (i >> 3) % 8]);
const files = {
  "eight.csv": csvOf({ x, c: [..."ppqqrrss"], y }),
  "dates.csv": csvOf({ day: x.map((month) => `15/0${month}/2024`), y }),
  "grid.csv": ["a,b,y", ...cells.map(([a, b]) => [a, b, a * 10.5 + b * 7.25])].join("\n"),
};

let editor: Editor;
useEditor({ files }, (started) => (editor = started));

const nodes = () => editor.view.locator("g.node");
const selected = () => editor.view.locator('g.node[aria-selected="true"]');
const label = () => selected().getByRole("img").getAttribute("aria-label");
const button = (name) => editor.view.getByRole("button", { name, exact: true });
const inspector = () => editor.view.getByRole("complementary", { name: "Inspector" });
const field = (name) => editor.view.getByLabel(name, { exact: true });
const shows = (owner, text) => expect.poll(() => owner.textContent()).toContain(text);
const corner = async (node) => {
  const box = await node.locator("> rect").first().boundingBox();
  return [box.x, box.y];
};
const near = (point) => point.map((value) => expect.closeTo(value, -0.7));

async function enter(input, text) {
  await input.fill(text);
  await input.press("Enter");
}

async function inspectRoot(file) {
  await editor.fit(file, "y");
  await nodes().first().click();
}

test("a moved cut is marked everywhere with its cost, survives a refit, and can be released", async () => {
  await inspectRoot("eight.csv");
  await editor.view.getByRole("slider").press("ArrowLeft");
  await editor.view.getByRole("slider").press("ArrowLeft");
  await button("Use this split").click();
  await expect.poll(label).toMatch(/x ≤ 2\.5.*steered/);
  // Under Gini the cut at 4.5 gains 9/32, and the one at 2.5 gains 25/96.
  const cost = "It replaces “x ≤ 4.5” and gives up 0.020833 of gain.";
  await shows(inspector(), cost);
  await selected().hover();
  await shows(editor.view.getByRole("tooltip"), cost);
  await editor.showSidebar("SplitLens");
  await shows(editor.sidebarRows("Node Gains").filter({ has: editor.page.locator(".codicon-pinned") }), "x ≤ 2.5");

  await field("Criterion").selectOption("entropy");
  await shows(inspector(), "gives up 0.081878 of gain");
  await button("Release").click();
  await expect.poll(label).toMatch(/x ≤ 4\.5\? 8 rows, B/);
  await button("1 decision").waitFor({ state: "detached" });
});

test("a bad or useless date cannot be used, and a good one can be undone and redone", async () => {
  await inspectRoot("dates.csv");
  await enter(field("Threshold"), "soon");
  await shows(inspector().getByRole("alert"), '"soon" is not a date');
  expect(await button("Use this split").isDisabled()).toBe(true);
  await enter(field("Threshold"), "2030-01-01");
  await shows(inspector(), "A branch would have no rows");
  expect(await button("Use this split").isDisabled()).toBe(true);
  await enter(field("Threshold"), "01/03/2024");
  await button("Use this split").click();
  await expect.poll(label).toMatch(/2024-03-01.*steered/);
  await editor.run("SplitLens: Undo Tree Change");
  await expect.poll(label).not.toContain("steered");
  await editor.run("SplitLens: Redo Tree Change");
  await expect.poll(label).toMatch(/2024-03-01.*steered/);
});

test("a rival is regrouped and used, and is reported while its column is left out", async () => {
  await inspectRoot("eight.csv");
  await inspector().getByRole("region", { name: "Rival splits" }).getByRole("button", { name: /c is/ }).click();
  await editor.view.getByRole("group", { name: "Branch of q" }).getByRole("button", { pressed: false }).click();
  await shows(editor.view.getByRole("group", { name: "Steer" }), "Gain 0.260417 (now 0.281250)");
  await button("Use this split").click();
  await expect.poll(label).toMatch(/^c is p\?.*steered/);

  await editor.showSidebar("SplitLens");
  const inUse = editor.sidebarRows("Columns").filter({ has: editor.page.getByText("c", { exact: true }) });
  await inUse.getByRole("checkbox").click();
  await shows(
    editor.view.getByRole("group", { name: "Notes" }),
    "no longer applies: c is not among the columns in use",
  );
  await button("1 decision, 1 not applied").waitFor();
  // The checkbox's own tooltip covers the row's new place until the pointer leaves.
  await nodes().first().hover();
  await inUse.getByRole("checkbox").click();
  await expect.poll(label).toMatch(/^c is p\?.*steered/);
});

test("a node stays put as it is made a leaf and grown, and decisions are removed from their list", async () => {
  await editor.fit("grid.csv", "y");
  await nodes().nth(1).click();
  await shows(inspector(), "Rival splits");
  // Until then the inspector is still opening, and the diagram may yet pan clear of it.
  await inspector().evaluate(() => Promise.all(document.getAnimations().map(({ finished }) => finished)));
  const before = await corner(selected());
  await button("Make it a leaf").click();
  await expect.poll(label).toMatch(/predicts.*320 rows, steered/);
  expect(await corner(selected())).toEqual(near(before));
  await button("Grow further").click();
  await expect.poll(label).toMatch(/b ≤ 3\.5.*steered/);
  expect(await corner(selected())).toEqual(near(before));

  await selected().press("Home");
  await editor.page.keyboard.press("Enter");
  await shows(inspector(), "for 1 decision below it");
  await button("Make it a leaf").click();
  await button("2 decisions, 1 not applied").click();
  await shows(editor.view.getByRole("dialog"), "a later decision changed this node or one above it");
  await button("Remove decision 2").click();
  await button("Your decision to grow where a ≤ 3.5").click();
  await expect.poll(label).toMatch(/b ≤ 3\.5.*steered/);
  await button("Remove decision 1").click();
  await expect.poll(label).not.toContain("steered");
});

test("opening the inspector moves nothing, and a double-click folds even the node that it covers", async () => {
  await editor.fit("grid.csv", "y");
  await growTree(editor, "down");
  const look = async () => [await nodes().count(), ...(await corner(nodes().nth(1)))];
  const before = await look();
  await nodes().nth(1).click();
  // A click while it opens would be tried again, scrolling VS Code's own frame.
  await inspector().evaluate((panel) => Promise.all(panel.getAnimations().map(({ finished }) => finished)));
  await field("Threshold").click();
  expect(await look()).toEqual(near(before));
  expect(await nodes().count()).toBe(before[0]);
  await button("Close the inspector").click();
  await expect.poll(look).toEqual(near(before));

  const [left, top] = await corner(editor.view.getByRole("treeitem", { name: /^no:/, level: 2 }));
  await editor.page.mouse.move(left + 40, top + 20);
  for (const clickCount of [1, 2]) {
    await editor.page.mouse.down({ clickCount });
    await editor.page.mouse.up({ clickCount });
    await inspector().waitFor();
  }
  expect((await inspector().boundingBox()).x).toBeLessThan(left + 40);
  await expect.poll(label).toMatch(/^no:.*folded/);
});

test("a picked or typed row lights its path", async () => {
  const view = await editor.fit("eight.csv", "y");
  const panel = view.getByRole("complementary", { name: "Try a row" });
  const lit = () =>
    view.locator("g.node.highlighted [role=img]").evaluateAll((all) => all.map((node) => node.ariaLabel));
  await button("Try a row").click();
  await shows(panel, "The file says A.");
  await panel.getByLabel("x", { exact: true }).fill("7");
  await expect.poll(lit).toEqual([expect.stringContaining("x ≤ 4.5"), expect.stringMatching(/^no: predicts B/)]);
  await panel.getByLabel("x", { exact: true }).fill("seven");
  await shows(panel, "This is not a number");
  await enter(panel.getByLabel("Row on line"), "99");
  await shows(panel.getByRole("alert"), "No row starts on line 99");

  await nodes().first().click();
  await button("Try the row on line 4").click();
  await expect.poll(async () => (await lit()).at(-1)).toMatch(/^yes: predicts B.* 1 row/);
  await button("Stop trying a row").click();
  await expect.poll(lit).toEqual([]);
});
