// Retakes the manual's pictures in real VS Code, from the project's own samples, and draws the icon from its source.
import { readFile } from "node:fs/promises";
import { Editor } from "../test/support/editor.ts";

const editor = await Editor.start({
  tables: ["media/samples/churn.csv"],
  viewport: { width: 1280, height: 780 },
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
    quality: 85,
    clip: { x: 0, y, width, height: height - y },
  });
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
  await view.locator("g.node").first().hover();
  await view.getByRole("tooltip").waitFor();
  await shoot("tree");

  await editor.run("View: Toggle Primary Side Bar Visibility");
  await view.getByRole("tab", { name: "Segments" }).click();
  await view.getByRole("table", { name: "Segments" }).waitFor();
  await page.mouse.move(0, 0);
  await shoot("segments");

  await editor.closeAll();
  await editor.run("SplitLens: Open Sample");
  await editor.pick("The tie that error cannot break");
  await view.getByText("Error ties these two splits").waitFor();
  await page.mouse.move(0, 0);
  await shoot("compare");

  await drawIcon();
} finally {
  await editor.close();
}
