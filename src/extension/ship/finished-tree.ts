import type * as vscode from "vscode";
import type { PackedModel } from "../../engine/rpc/packed-tree";
import { InputError } from "../../protocol/errors";
import { showFailure } from "../messages";
import type { Draft, Fit } from "../open-tree";
import { withProgress } from "../progress";
import type { TreePanels, TreeTab } from "../tree-panels";

export interface FinishedTree extends TreeTab {
  fit: Fit;
  model: PackedModel;
  /** The files that no output may replace. */
  keep: (vscode.Uri | undefined)[];
}

export function modelOf(shown: Draft | Fit | undefined): PackedModel {
  if (!shown || !("tree" in shown))
    throw new InputError("There is no tree yet. Choose a target, or undo the last change.");
  if (!shown.reading)
    throw new InputError("The tree on screen is provisional. Change any option to refit, and let the fit finish.");
  return { packed: shown.tree.packed, reading: shown.reading };
}

/** Runs a command on the active tree, once any fit in progress has ended, and reports its failure. */
export async function withFinishedTree(panels: TreePanels, work: (tree: FinishedTree) => Promise<void>): Promise<void> {
  const tab = panels.commanded;
  try {
    if (!tab) throw new InputError("There is no tree here. Fit one, or open a sound .tree.json file.");
    const { open, uri } = tab;
    if (!(await withProgress("Waiting for the fit", () => open.idle().then(() => true)))) return;
    const { fit } = open.state;
    await work({ ...tab, model: modelOf(fit), fit: fit!, keep: [open.file.uri, open.testSet.uri, uri] });
  } catch (error) {
    showFailure("SplitLens", error);
  }
}
