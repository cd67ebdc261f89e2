import type * as vscode from "vscode";
import type { PackedModel } from "../../engine/rpc/packed-tree";
import { InputError } from "../../protocol/errors";
import type { TreeTab, TreeTabs } from "../documents/tree-tabs";
import { uriOf } from "../files/workspace-file";
import { showFailure } from "../messages";
import { withProgress } from "../progress";
import { OpenModel } from "../../engine/open-tree/open-model";

export interface FinishedTree extends TreeTab {
  model: PackedModel;
  revision: number;
  /** The tree's data or, if it names none, the tree's own file. */
  dataUri: vscode.Uri;
  /** The file that dialogs start beside, and take their suggested name from. */
  home: vscode.Uri;
  /** The files that no output may replace. */
  keep: (vscode.Uri | undefined)[];
}

/** Runs a command on the active tree, once any fit in progress has ended, and reports its failure. */
export async function withFinishedTree(tabs: TreeTabs, work: (tree: FinishedTree) => Promise<void>): Promise<void> {
  const tab = tabs.commanded;
  try {
    if (!tab) throw new InputError("There is no tree here. Fit one, or open a sound .tree.json file.");
    const { tree, uri, isUntitled } = tab.document;
    if (!(await withProgress("Waiting for the fit", () => tree.idle().then(() => true)))) return;
    const model = tree.modelAt(tree.state.revision);
    if (model.summary.provisional)
      throw new InputError("The tree on screen is provisional. Change any option to refit, and let the fit finish.");
    const table = tree instanceof OpenModel ? tree.choices.table : tree.data;
    const [dataUri = uri, testUri] = [table?.file, tree.testSet.file].map((file) => file && uriOf(file));
    await work({
      ...tab,
      model: model.pack(),
      revision: tree.state.revision,
      dataUri,
      home: isUntitled ? dataUri : uri,
      keep: [dataUri, testUri, uri],
    });
  } catch (error) {
    showFailure("SplitLens", error);
  }
}
