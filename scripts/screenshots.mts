// Retakes the manual's pictures in real VS Code, from the project's own samples, and draws the icon from its source.
import { readFile } from "node:fs/promises";
import { Editor } from "../test/support/editor.ts";
import { growTree, inViewMenu } from "../test/support/view-menu.ts";

const editor = await Editor.start({
  // The model is an XGBClassifier of 12 trees of depth 3, fitted to the sample.
  tables: ["media/samples/churn.csv", "scripts/churn-xgboost.json"],
  viewport: { width: 1440, height: 860 },
  settings: { "workbench.statusBar.visible": false },
});
const { page, view } = editor;

async function shoot(name: string): Promise<void> {
  // The diagram glides into place.
  await view
    .locator("body")
    .evaluate(() => Promise.allSettled(document.getAnimations().map(({ finished }) => finished)));
  // The title bar names code-server, which is not what most readers run.
  const { y } = (await page.locator(".part.editor").boundingBox())!;
  const { width, height } = page.viewportSize()!;
  await page.screenshot({
    path: `docs/images/${name}.webp`,
    quality: 78,
    clip: { x: 0, y, width, height: height - y },
  });
}

/** Points at the first split whose hover panel finds room clear of every card. */
async function hoverInTheClear(): Promise<void> {
  for (const node of await view.locator("g.node[aria-expanded]").all()) {
    await node.hover();
    await node.and(view.locator("[aria-describedby]")).waitFor();
    const isClear = await view.getByRole("tooltip").evaluate((panel) => {
      const { left, right, top, bottom } = panel.getBoundingClientRect();
      const parts = document.querySelectorAll("g.node, .edgeLabel, .toolbar, .diagram-tools");
      const boxes = [...parts].map((part) => part.getBoundingClientRect());
      return boxes.every((box) => box.right < left || box.left > right || box.bottom < top || box.top > bottom);
    });
    if (isClear) return;
  }
  throw new Error("Every hover panel covers part of the tree. Try a larger window.");
}

async function drawIcon(): Promise<void> {
  await page.goto("about:blank");
  await page.setContent(await readFile("scripts/icon.svg", "utf8"));
  await page.locator("svg").screenshot({ path: "media/icons/icon.png", omitBackground: true });
}

try {
  await editor.fit("churn.csv", "churned");
  await editor.showSidebar("SplitLens");
  await editor.sidebarRows("Node Gains").first().waitFor();
  await growTree(editor, "down");
  await hoverInTheClear();
  await shoot("tree");

  await growTree(editor, "right");
  await inViewMenu(editor, (menu) => menu.getByLabel("Show the data").check());
  await view.locator(".split-chart").first().waitFor();
  await editor.sidebarRows("Node Gains").filter({ hasText: "≤" }).first().click();
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await view.getByRole("slider", { name: /^Cut of/ }).waitFor();
  await view.getByRole("button", { name: /^Fit/ }).click();
  await page.mouse.move(0, 0);
  await shoot("inspector");

  await page.setViewportSize({ width: 1200, height: 680 });
  await view.getByRole("tab", { name: "Segments" }).click();
  await view.getByRole("table", { name: "Segments" }).waitFor();
  await page.mouse.move(0, 0);
  await shoot("segments");

  await page.setViewportSize({ width: 1200, height: 800 });
  await view.getByRole("tab", { name: "Score" }).click();
  await view.getByRole("button", { name: "Find a better tree of this size" }).waitFor();
  await page.mouse.move(0, 0);
  await shoot("score");

  await page.setViewportSize({ width: 1200, height: 680 });
  await editor.closeAll();
  await editor.run("SplitLens: Open Sample");
  await editor.pick("The tie that error cannot break");
  await view.getByText("Error ties these two splits").waitFor();
  await page.mouse.move(0, 0);
  await shoot("compare");

  await editor.closeAll();
  await editor.chooseForFile("churn-xgboost.json", "Open Tree Model");
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await view.locator("g.node").first().waitFor();
  await page.mouse.move(0, 0);
  await shoot("model");

  await drawIcon();
} finally {
  await editor.close();
}
