import * as vscode from "vscode";
import type { StartThread } from "../engine/rpc/client";
import { compareCommand } from "./compare-command";
import { DataFiles } from "./data-file";
import { fitCommand } from "./fit-command";
import { FIT_TOOL, FitTool } from "./fit-tool";
import { log } from "./log";
import { samplesCommand } from "./samples-command";
import { DataConsent } from "./saved/data-path";
import { saveCommand } from "./saved/save-command";
import { TreeEditors } from "./saved/tree-editors";
import { exportCommand } from "./ship/export-command";
import { predictCommand } from "./ship/predict-command";
import { Shipper } from "./ship/shipper";
import { createSidebar } from "./sidebar/sidebar";
import { EDITOR_TYPE, PANEL_TYPE, TreePanels } from "./tree-panels";
import { walkthroughCommand } from "./walkthrough-command";

/** All of activation that is the same in Node and in a browser. */
export function start(context: vscode.ExtensionContext, startThread: StartThread): void {
  const files = new DataFiles(startThread);
  const panels = new TreePanels(context.extensionUri, files);
  const shipper = new Shipper(startThread);
  const consent = new DataConsent(context.workspaceState);
  const editors = new TreeEditors({ files, panels, shipper, consent });
  context.subscriptions.push(
    files,
    createSidebar(panels),
    vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, panels),
    vscode.window.registerCustomEditorProvider(EDITOR_TYPE, editors, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.commands.registerCommand("splitlens.save", () => saveCommand(panels, shipper, consent)),
    vscode.commands.registerCommand("splitlens.export", () => exportCommand(panels, shipper, context.workspaceState)),
    vscode.commands.registerCommand("splitlens.predict", () => predictCommand(panels, shipper)),
    vscode.commands.registerCommand("splitlens.undo", () => panels.step("undo")),
    vscode.commands.registerCommand("splitlens.redo", () => panels.step("redo")),
    vscode.commands.registerCommand("splitlens.fit", (resource, extra) => fitCommand(files, panels, resource, extra)),
    vscode.commands.registerCommand("splitlens.compare", (resource, extra) =>
      compareCommand(files, panels, resource, extra),
    ),
    vscode.commands.registerCommand("splitlens.openSample", (wanted) => samplesCommand(files, panels, wanted)),
    vscode.commands.registerCommand("splitlens.getStarted", () => walkthroughCommand(context.extension)),
    vscode.commands.registerCommand("splitlens.showLog", () => log.show()),
    log,
  );
  // Some editors built on VS Code leave this API out.
  if (vscode.lm?.registerTool) context.subscriptions.push(vscode.lm.registerTool(FIT_TOOL, new FitTool(files)));
}
