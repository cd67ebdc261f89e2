import * as vscode from "vscode";
import { TREE_FILE_NAME } from "../../model/saved/saved-tree";
import type { TreeEditors } from "../documents/tree-editors";
import type { Services } from "../services";
import { fitCommand } from "./fit";

/** Compare Split Criteria. It turns the tree being looked at to its Compare tab, or else starts from a file. */
export async function compareCommand(
  services: Services,
  editors: TreeEditors,
  resource: unknown,
  extra: unknown,
): Promise<void> {
  // A tree's title bar passes its own address, which is no table.
  const isGivenTable = resource instanceof vscode.Uri && !TREE_FILE_NAME.test(resource.path);
  const { inFront } = editors.tabs;
  if (inFront?.recipe && !isGivenTable) inFront.update({ tab: "compare" });
  else await fitCommand(services, editors, isGivenTable ? resource : undefined, extra, "compare");
}
