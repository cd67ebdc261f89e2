import { expect, test } from "vitest";
import type { Editor } from "../support/editor";
import { useEditor } from "../support/use-editor";
import { growTree, inViewMenu } from "../support/view-menu";

const table = (header, rows, row) => [header, ...Array.from({ length: rows }, (_, i) => row(i))].join("\n");
const files = {
  "grid.csv": table("a,b,y", 640, (i) => `${i % 8},${(i >> 3) % 8},${(i % 8) * 10.5 + ((i >> 3) % 8) * 7.25}`),
  "stripes.csv": table("x,y", 1200, (i) => `${Math.floor(i / 100) + 0.25},${"AB"[Math.floor(i / 100) % 2]}`),
};

let editor: Editor;
useEditor({ tables: ["media/samples/churn.csv"], files }, (started) => (editor = started));

const nodes = () => editor.view.locator("g.node");
const level = (depth) => editor.view.locator(`g.node[aria-level="${depth}"]`);
const inspector = () => editor.view.getByRole("complementary", { name: "Inspector" });
const press = (key) => editor.page.keyboard.press(key);
const scale = () => editor.view.locator(".sheet").evaluate((sheet) => new DOMMatrix(sheet.style.transform).a);
const areInView = (locator) =>
  locator.evaluateAll((all) => {
    const room = document.querySelector(".viewport").getBoundingClientRect();
    const boxes = all.map((node) => node.firstElementChild.getBoundingClientRect());
    const isInside = ({ left, right, top, bottom }) =>
      left >= room.left && right <= room.right && top >= room.top && bottom <= room.bottom;
    return boxes.length > 0 && boxes.every(isInside);
  });

test("a clicked root stays in view with its children, and Escape closes the inspector", async () => {
  await editor.fit("churn.csv", "churned");
  await growTree(editor, "down");
  await nodes().first().click();
  await inspector().getByText("contract won").waitFor();
  await expect.poll(() => areInView(level(1).or(level(2)))).toBe(true);
  await press("Escape");
  await inspector().waitFor({ state: "detached" });
});

test("the keyboard walks right at one size, and zooms about its node", async () => {
  await editor.fit("stripes.csv", "y");
  await growTree(editor, "right");
  await nodes().first().focus();
  const [before, focused] = [await scale(), editor.view.locator("g.node:focus")];
  for (let depth = 2; depth <= 11; depth++) {
    await press("ArrowRight");
    await expect.poll(() => focused.getAttribute("aria-level")).toBe(String(depth));
    if ((await focused.getAttribute("aria-expanded")) === null) await press("ArrowDown");
  }
  expect([await scale(), await areInView(focused)]).toEqual([before, true]);
  for (let step = 0; step < 5; step++) await press("+");
  expect([(await scale()) > 2 * before, await areInView(focused)]).toEqual([true, true]);
});

test("the overview leads to a folded leaf, and the picture is exported as shown or whole", async () => {
  const view = await editor.fit("grid.csv", "y");
  const overview = view
    .getByRole("img", { name: "Overview of all 64 leaves" })
    .and(view.locator('[aria-busy="false"]'));
  const { width, height } = await overview.boundingBox();
  await overview.click({ position: { x: width - 5, y: height - 4 } });
  await expect.poll(() => areInView(view.locator("g.node", { hasText: "124.3" }))).toBe(true);

  await editor.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  const exportedNodes = async (...picks) => {
    await editor.execute("notifications.clearAll");
    await editor.run("SplitLens: Export Tree…");
    for (const label of ["SVG", ...picks, "Copy"]) {
      await editor.quickPick.locator(".label-name", { hasText: label }).waitFor();
      await editor.pick(label);
    }
    await editor.notification("Copied the tree").waitFor();
    return (await editor.page.evaluate(() => navigator.clipboard.readText())).match(/(?<=data-id=")n\d+/g);
  };
  expect(await exportedNodes()).toEqual(await nodes().evaluateAll((all) => all.map((node) => node.dataset.id)));
  expect(await exportedNodes("Choose Another Part", "Whole tree")).toHaveLength(127);
});

test("cards show their data on request, and another target starts afresh", async () => {
  const view = await editor.fit("churn.csv", "churned");
  await inViewMenu(editor, (menu) => menu.getByLabel("Show the data").check());
  await nodes().first().locator(".split-chart").waitFor();
  await level(3).first().click();
  for (let step = 0; step < 6; step++) await press("+");
  await view.getByLabel("Target").selectOption("contract");
  await view.getByRole("tree", { name: "Decision tree for contract" }).waitFor();
  await inspector().waitFor({ state: "detached" });
  await expect.poll(() => areInView(nodes())).toBe(true);
});

test("a row's long path stays readable, and the tree comes back when the row is put away", async () => {
  const view = await editor.fit("stripes.csv", "y");
  await growTree(editor, "right");
  const before = [await nodes().count(), await scale()];
  await view.getByRole("button", { name: "Try a row" }).click();
  await view.getByRole("complementary", { name: "Try a row" }).getByLabel("x", { exact: true }).fill("11.25");
  await expect.poll(() => areInView(level(12).and(view.locator(".highlighted")))).toBe(true);
  expect(await scale()).toBeGreaterThanOrEqual(0.75);
  await view.getByRole("button", { name: "Stop trying a row" }).click();
  await expect.poll(async () => [await nodes().count(), await scale()]).toEqual(before);
});

test("one click uses a typed threshold", async () => {
  const view = await editor.fit("grid.csv", "y");
  await nodes().first().click();
  await view.getByLabel("Threshold", { exact: true }).fill("1.25");
  await view.getByRole("button", { name: "Use this split" }).click();
  await nodes().first().getByText("≤ 1.25").waitFor();
});

test("Node Gains brings up the Tree tab, and keeps its selection through a refit", async () => {
  const view = await editor.fit("churn.csv", "churned");
  await editor.showSidebar("SplitLens");
  await view.getByRole("tab", { name: "Score" }).click();
  const rows = editor.sidebarRows("Node Gains");
  await rows.and(editor.page.locator('[aria-level="2"]')).first().click();
  await view.locator('g.node[aria-selected="true"][aria-level="2"]').waitFor();
  await view.getByLabel("Criterion").selectOption("entropy");
  await editor.page.getByText("Gain of each split under entropy").waitFor();
  await rows.and(editor.page.locator('.selected[aria-level="2"]')).waitFor();
});

test("the toolbar's criterion does not repeat a pane of Compare", async () => {
  const view = await editor.fit("churn.csv", "churned");
  await view.getByRole("tab", { name: "Compare" }).click();
  await view.getByRole("button", { name: "Add a tree" }).click();
  const criteria = () =>
    view.locator(".compared > header > .field select").evaluateAll((all) => all.map(({ value }) => value));
  const [first, second, third] = await criteria();
  await view.locator(".toolbar").getByLabel("Criterion").selectOption(second);
  await expect.poll(criteria).toEqual([second, first, third]);
});
