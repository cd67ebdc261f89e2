import * as vscode from "vscode";
import type { StartThread } from "../engine/rpc/client";
import { TreeFileClient } from "../engine/rpc/tree-file-client";
import { compareCommand } from "./commands/compare";
import { exportCommand } from "./commands/export";
import { fitCommand } from "./commands/fit";
import { FIT_TOOL, FitTool } from "./commands/fit-tool";
import { samplesCommand, samplesFolderOf } from "./commands/open-sample";
import { predictCommand } from "./commands/predict";
import { saveCommand } from "./commands/save";
import { walkthroughCommand } from "./commands/walkthrough";
import { TreeEditors } from "./documents/tree-editors";
import { EDITOR_TYPE, MODEL_EDITOR_TYPE, TreeTabs } from "./documents/tree-tabs";
import { DataConsent } from "./files/data-consent";
import { useSamplesFolder } from "./files/file-content";
import { DataSources } from "./files/workspace-file";
import { log } from "./log";
import type { Services } from "./services";
import { createSidebar } from "./sidebar/sidebar";
import { ModelEditors, openModelCommand } from "./models/model-editors";

/** All of activation that is the same in Node and in a browser. */
export function start(context: vscode.ExtensionContext, startThread: StartThread): void {
  useSamplesFolder(samplesFolderOf(context));
  const host = { startThread, log };
  const consent = new DataConsent(context.workspaceState);
  const sources = new DataSources(host, consent);
  const treeFiles = new TreeFileClient(startThread);
  const services: Services = { context, host, sources, consent, treeFiles };
  const tabs = new TreeTabs(services);
  const editors = new TreeEditors(services, tabs);
  const commands: Record<string, (resource: unknown, extra: unknown) => unknown> = {
    fit: (resource, extra) => fitCommand(services, editors, resource, extra),
    compare: (resource, extra) => compareCommand(services, editors, resource, extra),
    openModel: openModelCommand,
    openSample: (wanted) => samplesCommand(services, editors, wanted),
    save: () => saveCommand(editors),
    export: () => exportCommand(tabs, treeFiles, context.workspaceState),
    predict: () => predictCommand(tabs, treeFiles),
    undo: () => tabs.step("undo"),
    redo: () => tabs.step("redo"),
    getStarted: () => walkthroughCommand(context.extension),
    openManual: () =>
      vscode.commands.executeCommand(
        "markdown.showPreview",
        vscode.Uri.joinPath(context.extensionUri, "docs/guide.md"),
      ),
    showLog: () => log.show(),
  };
  context.subscriptions.push(
    createSidebar(tabs),
    vscode.window.registerCustomEditorProvider(EDITOR_TYPE, editors, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.window.registerCustomEditorProvider(MODEL_EDITOR_TYPE, new ModelEditors(services, tabs), {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`splitlens.${name}`, run)),
    log,
  );
  // Some editors built on VS Code leave this API out.
  if (vscode.lm?.registerTool) context.subscriptions.push(vscode.lm.registerTool(FIT_TOOL, new FitTool(sources)));
}
