import type { Locator } from "playwright-core";
import type { Editor } from "./editor";

export async function inViewMenu(editor: Editor, act: (menu: Locator) => Promise<unknown>) {
  await editor.view.getByRole("button", { name: "View", exact: true }).click();
  await act(editor.view.getByRole("dialog", { name: "View" }));
  await editor.page.keyboard.press("Escape");
}

/** Fixes the way the tree grows, on which the arrow keys depend, and waits until it is drawn so. */
export async function growTree(editor: Editor, direction: "down" | "right") {
  await inViewMenu(editor, (menu) => menu.getByLabel("Layout").selectOption(direction));
  await editor.view
    .locator(`.viewport[aria-orientation="${direction === "down" ? "horizontal" : "vertical"}"]`)
    .waitFor();
}
