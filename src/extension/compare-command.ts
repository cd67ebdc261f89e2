import * as vscode from "vscode";
import type { DataFiles } from "./data-file";
import { fitCommand } from "./fit-command";
import type { TreePanels } from "./tree-panels";

/** Compare Split Criteria. It turns the tree being looked at to its Compare tab, or else starts from a file. */
export async function compareCommand(
  files: DataFiles,
  panels: TreePanels,
  resource: unknown,
  extra: unknown,
): Promise<void> {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const isOnTree = input instanceof vscode.TabInputWebview && input.viewType.endsWith("splitlens.tree");
  // A panel's title bar passes the panel's own address, which is no file.
  const isGivenFile = resource instanceof vscode.Uri && resource.scheme !== "webview-panel";
  if (isOnTree && !isGivenFile) panels.active?.showTab("compare");
  else await fitCommand(files, panels, isGivenFile ? resource : undefined, extra, "compare");
}
