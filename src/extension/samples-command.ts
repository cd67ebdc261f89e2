import * as vscode from "vscode";
import type { DataFiles } from "./data-file";
import { fitCommand } from "./fit-command";
import { SAMPLES } from "./samples";
import type { TreePanels } from "./tree-panels";

/** Open Sample. */
export async function samplesCommand(files: DataFiles, panels: TreePanels, extensionUri: vscode.Uri): Promise<void> {
  const items = SAMPLES.map((sample) => ({
    label: sample.title,
    description: sample.file,
    detail: sample.lesson,
    sample,
  }));
  const options = { title: "Open Sample", placeHolder: "What would you like to see?", matchOnDetail: true };
  const sample = (await vscode.window.showQuickPick(items, options))?.sample;
  if (!sample) return;
  const uri = vscode.Uri.joinPath(extensionUri, "media", "samples", sample.file);
  await fitCommand(files, panels, uri, sample.recipe, sample.tab);
}
