import * as vscode from "vscode";
import type { OpenTree } from "../open-tree";
import type { TreePanels } from "../tree-panels";
import { ColumnsView } from "./columns-view";
import { NodeGainsView } from "./node-gains-view";

/** Node Gains and Columns, kept on the active tree. */
export function createSidebar(panels: TreePanels): vscode.Disposable {
  const nodeGains = new NodeGainsView();
  const columns = new ColumnsView();
  let following: vscode.Disposable | undefined;

  function show(open: OpenTree | undefined): void {
    void vscode.commands.executeCommand("setContext", "splitlens.hasTree", Boolean(open?.state.fit));
    nodeGains.show(open);
    columns.show(open);
  }

  function follow(open: OpenTree | undefined): void {
    following?.dispose();
    following =
      open &&
      vscode.Disposable.from(
        open.onDidChange((change) => {
          if ("fit" in change) show(open);
          else if ("busy" in change && !change.busy) columns.show(open);
        }),
        open.onDidSelect(({ from }) => from === "diagram" && nodeGains.revealSelection()),
      );
    show(open);
  }

  return vscode.Disposable.from(nodeGains, columns, panels.onDidChangeActive(follow));
}
