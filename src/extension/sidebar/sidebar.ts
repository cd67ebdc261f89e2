import * as vscode from "vscode";
import type { OpenTree } from "../../engine/open-tree/open-tree";
import type { TreeTabs } from "../documents/tree-tabs";
import { ColumnsView } from "./columns-view";
import { NodeGainsView } from "./node-gains-view";

/** Node Gains and Columns, kept on the active tree. */
export function createSidebar(tabs: TreeTabs): vscode.Disposable {
  const nodeGains = new NodeGainsView();
  const columns = new ColumnsView();
  let following: vscode.Disposable | undefined;

  function show(open: OpenTree | undefined): void {
    void vscode.commands.executeCommand("setContext", "splitlens.hasTree", Boolean(open?.state.shown?.model));
    nodeGains.show(open);
    columns.show(open);
  }

  function follow(open: OpenTree | undefined): void {
    following?.dispose();
    following =
      open &&
      vscode.Disposable.from(
        {
          dispose: open.events.on("change", (change) => {
            if ("shown" in change) show(open);
            else if ("busy" in change && !change.busy) columns.show(open);
          }),
        },
        {
          dispose: open.events.on("select", ({ from }) =>
            from === "diagram" ? nodeGains.revealSelection() : nodeGains.rememberSelection(),
          ),
        },
      );
    show(open);
  }

  return vscode.Disposable.from(nodeGains, columns, tabs.onDidChangeActive(follow));
}
