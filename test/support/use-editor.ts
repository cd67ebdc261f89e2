import { afterAll, afterEach, beforeAll, beforeEach } from "vitest";
import { Editor, type EditorOptions } from "./editor";
import { canHaveCodeServer, HOW_TO_GET_CODE_SERVER } from "./find-editor.mts";

/**
 * One editor for a test file, whose tests are skipped if there is no code-server.
 * After each test it is tidied, and photographed in test-results if the test failed.
 */
export function useEditor(options: EditorOptions, onStarted: (editor: Editor) => void) {
  if (!canHaveCodeServer()) return beforeEach(({ skip }) => skip(HOW_TO_GET_CODE_SERVER));
  let editor: Editor;
  beforeAll(async () => onStarted((editor = await Editor.start(options))));
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail") await editor.screenshot(`test-results/${task.name.replace(/\W+/g, "-")}.png`);
    await editor.page.keyboard.press("Escape");
    await editor.execute("workbench.action.closeQuickOpen");
    await editor.closeAll();
    await editor.execute("notifications.clearAll");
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
