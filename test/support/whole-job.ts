import { createHash } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import type { Editor } from "./editor";
import { stepTable } from "./use-editor";

export const JOB_FILES = {
  "steps.csv": stepTable(10),
  // Not UTF-8, so that the encoding has to be found.
  "new.csv": Buffer.from("name,x\nRené,3\nZoë,25\n", "latin1"),
};

/**
 * Fits, inspects, compares, saves a segment, saves, reopens, exports and predicts, in a folder that holds `JOB_FILES`.
 * @param folder The folder as dialogs show it.
 * @param onDisk Where its files really are.
 */
export async function doWholeJob(editor: Editor, folder = editor.workspace, onDisk = folder) {
  const contentOf = (name: string) => readFile(join(onDisk, name), "utf8");
  const openTab = (name: string) => editor.view.getByRole("tab", { name }).click();
  const answer = (name: string) => editor.answerDialog(name, folder);

  const view = await editor.fit("steps.csv", "y");
  await view.locator("g.node", { hasText: "x ≤ 10" }).first().click();
  // 40 low and 80 high.
  await view.getByRole("region", { name: "Arithmetic", exact: true }).getByText("0.444444").first().waitFor();
  await openTab("Compare");
  await view.getByRole("region", { name: "Tree 2" }).locator("g.node", { hasText: "x ≤ 10" }).first().waitFor();

  await openTab("Segments");
  await view.getByLabel("Tick x ≤ 10").check();
  await view.getByRole("button", { name: "Save their rows…" }).click();
  await answer("low.csv");
  await editor.notification("Saved 40 rows to low.csv").waitFor();
  expect(await contentOf("low.csv")).toBe(`\ufeff${stepTable(10, 40)}`);

  await editor.run("SplitLens: Save Tree…");
  await answer("steps.tree.json");
  await editor.tab("y · steps.csv").waitFor({ state: "detached" });
  const sha256 = createHash("sha256").update(stepTable(10)).digest("hex");
  expect(JSON.parse(await contentOf("steps.tree.json")).data).toEqual({ path: "steps.csv", sha256 });
  await editor.run("View: Close All Editors");
  await editor.openFile("steps.tree.json");
  await openTab("Segments");
  // Segments need the rows, so the data was found, and its hash and its tree match.
  await editor.view.getByLabel("Tick x ≤ 10").waitFor();

  await editor.run("SplitLens: Export Tree…");
  await editor.pick("SVG");
  await editor.quickPick.getByPlaceholder("Where should it go?").waitFor();
  await editor.pick("Save");
  await answer("tree.svg");
  await editor.notification("Exported the tree to tree.svg").waitFor();
  expect((await contentOf("tree.svg")).replace(/<[^>]*>|\s/g, "")).toContain("x≤10");

  await predict(editor, "new.csv", "scored.csv", folder);
  await editor.notification("Predicted 2 rows into scored.csv").waitFor();
  expect(await contentOf("scored.csv")).toContain("\nRené,3,low,0,1,1\nZoë,25,high,1,0,2\n");
}

export async function predict(editor: Editor, input: string, output: string, folder = editor.workspace) {
  await editor.run("SplitLens: Predict Another File…");
  await editor.answerDialog(input, folder);
  await editor.quickPick.getByText("Save Predictions").waitFor();
  await editor.answerDialog(output, folder);
}

/** Agrees to replace a file in a save dialog, and waits for SplitLens to refuse. */
export async function insistInVain(editor: Editor) {
  await editor.quickPick.getByText(/already exists/).waitFor();
  await editor.page.keyboard.press("Enter");
  await editor.notification("was not replaced").waitFor();
}
