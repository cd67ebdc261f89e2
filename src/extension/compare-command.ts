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
  // A tree's title bar passes its own address, which is no table.
  const isGivenTable =
    resource instanceof vscode.Uri && resource.scheme !== "webview-panel" && !/\.tree\.json$/i.test(resource.path);
  if (panels.inFront && !isGivenTable) panels.inFront.showTab("compare");
  else await fitCommand(files, panels, isGivenTable ? resource : undefined, extra, "compare");
}
