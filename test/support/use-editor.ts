import { afterAll, afterEach, beforeAll } from "vitest";
import { Editor, type EditorOptions } from "./editor";

/** One editor for a test file. After each test it is tidied, and photographed in test-results if the test failed. */
export function useEditor(options: EditorOptions, onStarted: (editor: Editor) => void) {
  let editor: Editor;
  beforeAll(async () => onStarted((editor = await Editor.start(options))));
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await editor.screenshot(`test-results/${task.name.replace(/\W+/g, "-")}.png`);
    await editor.page.keyboard.press("Escape");
    await editor.run("Notifications: Clear All Notifications");
    await editor.run("View: Close All Editors");
    await editor.page.locator(".tabs-container .tab").first().waitFor({ state: "detached" });
  });
  afterAll(() => editor?.close());
}

/** `y` is "high" from `x = cut + 1` on, and `noise` says nothing about it. */
export function stepTable(cut: number, rows = 120, delimiter = ",") {
  const row = (index: number) => [Math.ceil((index + 1) / 4), ["p", "q"][index % 2], index < cut * 4 ? "low" : "high"];
  const table = [["x", "noise", "y"], ...Array.from({ length: rows }, (_, index) => row(index))];
  return table.map((cells) => `${cells.join(delimiter)}\n`).join("");
}
