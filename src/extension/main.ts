import * as vscode from "vscode";
import { compareCommand } from "./compare-command";
import { DataFiles } from "./data-file";
import { fitCommand } from "./fit-command";
import { samplesCommand } from "./samples-command";
import { createSidebar } from "./sidebar/sidebar";
import { TreePanels } from "./tree-panels";

export function activate(context: vscode.ExtensionContext): void {
  const files = new DataFiles(context.asAbsolutePath("dist/worker.js"));
  const panels = new TreePanels(context.extensionUri, files);
  context.subscriptions.push(
    files,
    createSidebar(panels),
    vscode.commands.registerCommand("splitlens.fit", (resource, extra) => fitCommand(files, panels, resource, extra)),
    vscode.commands.registerCommand("splitlens.compare", (resource, extra) =>
      compareCommand(files, panels, resource, extra),
    ),
    vscode.commands.registerCommand("splitlens.openSample", () => samplesCommand(files, panels, context.extensionUri)),
  );
}
