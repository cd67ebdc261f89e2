import * as vscode from "vscode";
import type { DataFiles } from "./data-file";
import { fitCommand } from "./fit-command";
import { SAMPLES, type Sample } from "./samples";
import type { TreePanels } from "./tree-panels";

async function pickSample(): Promise<Sample | undefined> {
  const items = SAMPLES.map((sample) => ({
    label: sample.title,
    description: sample.file,
    detail: sample.lesson,
    sample,
  }));
  const options = { title: "Open Sample", placeHolder: "What would you like to see?", matchOnDetail: true };
  return (await vscode.window.showQuickPick(items, options))?.sample;
}

/** Open Sample. The walkthrough names the file that it wants. */
export async function samplesCommand(files: DataFiles, panels: TreePanels, wanted: unknown): Promise<void> {
  const sample = SAMPLES.find(({ file }) => file === wanted) ?? (await pickSample());
  if (!sample) return;
  const uri = vscode.Uri.joinPath(panels.extensionUri, "media", "samples", sample.file);
  await fitCommand(files, panels, uri, sample.recipe, sample.tab);
}
