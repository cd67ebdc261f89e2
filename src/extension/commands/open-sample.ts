import * as vscode from "vscode";
import type { Services } from "../services";
import { fitCommand } from "./fit";
import { SAMPLES, type Sample } from "./samples";
import type { TreeEditors } from "../documents/tree-editors";

export function samplesFolderOf({ extensionUri }: vscode.ExtensionContext): vscode.Uri {
  return vscode.Uri.joinPath(extensionUri, "media", "samples");
}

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
export async function samplesCommand(services: Services, editors: TreeEditors, wanted: unknown): Promise<void> {
  const sample = SAMPLES.find(({ file }) => file === wanted) ?? (await pickSample());
  if (!sample) return;
  const uri = vscode.Uri.joinPath(samplesFolderOf(services.context), sample.file);
  await fitCommand(services, editors, uri, sample.recipe, sample.tab);
}
