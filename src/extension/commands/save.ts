import * as vscode from "vscode";
import { sameFileSystem } from "../../engine/files/file-location";
import { TREE_FILE_NAME } from "../../model/saved/saved-tree";
import { InputError } from "../../protocol/errors";
import type { TreeEditors } from "../documents/tree-editors";
import { fileNameOf, refusal, siblingOf, storedVersion } from "../files/file-content";
import { literal, showFailure } from "../messages";
import { withFinishedTree } from "./finished-tree";
import { TreeDocument } from "../documents/tree-document";

/** Save Tree. Unlike VS Code's own Save, it starts beside the data on any file system, and sees to the name's ending. */
export function saveCommand(editors: TreeEditors): Promise<void> {
  return withFinishedTree(editors.tabs, async ({ document, panel, dataUri }) => {
    if (!(document instanceof TreeDocument))
      throw new InputError("A model is never changed here. Export its tree instead.");
    if (!document.isUntitled) return void (await vscode.workspace.save(document.uri));
    // The panel may be closed before the save ends.
    const { viewColumn } = panel;
    const chosen = await vscode.window.showSaveDialog({
      title: "Save Tree",
      defaultUri: siblingOf(dataUri, ".tree.json"),
      filters: { "SplitLens tree": ["json"] },
    });
    if (!chosen) return;
    const target = await withTreeEnding(chosen);
    const progress = { location: vscode.ProgressLocation.Window, title: literal(`Saving ${fileNameOf(target)}`) };
    await vscode.window.withProgress(progress, () => editors.saveCustomDocumentAs(document, target));
    // Only a revert closes a dirty tab without a prompt, and that command goes to the active editor.
    await editors.open(document.uri, viewColumn);
    await vscode.commands.executeCommand("workbench.action.revertAndCloseActiveEditor");
    await editors.open(target, viewColumn);
    if (!sameFileSystem(target, dataUri))
      void offerCopy(dataUri, target).catch((error) => showFailure(fileNameOf(dataUri), error));
  });
}

/** No path leads from a tree file to another file system, so it looks for such data beside itself. */
async function offerCopy(data: vscode.Uri, tree: vscode.Uri): Promise<void> {
  const name = fileNameOf(data);
  const copy = vscode.Uri.joinPath(tree, "..", name);
  if ((await storedVersion(copy)) || !(await storedVersion(data))) return;
  const message = `${name} is on another file system, so the saved tree looks for it in its own folder.`;
  if (!(await vscode.window.showInformationMessage(literal(message), "Copy It There"))) return;
  await vscode.workspace.fs
    .copy(data, copy, { overwrite: false })
    .then(undefined, refusal("write", copy, "Copy it by hand."));
}

/** Only a name that ends in .tree.json opens as a tree. The dialog has not asked about replacing that name. */
async function withTreeEnding(chosen: vscode.Uri): Promise<vscode.Uri> {
  if (TREE_FILE_NAME.test(chosen.path)) return chosen;
  const target = chosen.with({ path: `${chosen.path.replace(/(\.tree|\.json)$/i, "")}.tree.json` });
  if (await storedVersion(target))
    throw new InputError(`${fileNameOf(target)} exists. Type that name in full to replace it.`);
  return target;
}
