import * as vscode from "vscode";
import { InputError } from "../../protocol/errors";
import { sameFileSystem } from "../../engine/files/file-location";
import { fileNameOf, refusal, siblingOf, storedVersion } from "../file-content";
import { literal, showFailure } from "../messages";
import { withProgress } from "../progress";
import { withFinishedTree } from "../ship/finished-tree";
import type { Shipper } from "../ship/shipper";
import { EDITOR_TYPE, type TreePanels } from "../tree-panels";
import type { DataConsent } from "./data-path";
import { writeContent } from "./tree-store";

/** Save Tree. The tree file's editor takes the place of the unsaved tree's panel. */
export function saveCommand(panels: TreePanels, shipper: Shipper, consent: DataConsent): Promise<void> {
  return withFinishedTree(panels, async ({ open: { file }, fit, panel, uri }) => {
    if (uri) return void (await vscode.workspace.save(uri));
    if (file.uri.scheme === "untitled")
      throw new InputError(`A tree file names its data, so save ${file.name} as a file and fit that.`);
    // The panel may be closed before the save ends.
    const { viewColumn } = panel;
    const defaultUri = siblingOf(file.uri, ".tree.json");
    const chosen = await vscode.window.showSaveDialog({
      title: "Save Tree",
      defaultUri,
      filters: { "SplitLens tree": ["json"] },
    });
    if (!chosen) return;
    const target = await withTreeEnding(chosen);
    const saved = await withProgress(`Saving ${fileNameOf(target)}`, async ({ signal }) => {
      const { version, sha256 } = await file.hash();
      if (version !== fit.version)
        throw new InputError(
          `${file.name} has changed since this tree was fitted. Change any option to refit, then save.`,
        );
      signal?.throwIfAborted();
      await writeContent(shipper, { shown: fit, dataUri: file.uri, sha256 }, target);
      return true;
    });
    if (!saved) return;
    await consent.give(file.uri);
    await vscode.commands.executeCommand("vscode.openWith", target, EDITOR_TYPE, { viewColumn, preview: false });
    panel.dispose();
    if (!sameFileSystem(target, file.uri))
      void offerCopy(file.uri, target).catch((error) => showFailure(file.name, error));
  });
}

/** No path leads from a tree file to another file system, so it looks for such data beside itself. */
async function offerCopy(data: vscode.Uri, tree: vscode.Uri): Promise<void> {
  const name = fileNameOf(data);
  const copy = vscode.Uri.joinPath(tree, "..", name);
  if (await storedVersion(copy)) return;
  const message = `${name} is on another file system, so the saved tree looks for it in its own folder.`;
  if (!(await vscode.window.showInformationMessage(literal(message), "Copy It There"))) return;
  await vscode.workspace.fs
    .copy(data, copy, { overwrite: false })
    .then(undefined, refusal("write", copy, "Copy it by hand."));
}

/** Only a name that ends in .tree.json opens as a tree. The dialog has not asked about replacing that name. */
async function withTreeEnding(chosen: vscode.Uri): Promise<vscode.Uri> {
  if (/\.tree\.json$/i.test(chosen.path)) return chosen;
  const target = chosen.with({ path: `${chosen.path.replace(/(\.tree|\.json)$/i, "")}.tree.json` });
  if (await storedVersion(target))
    throw new InputError(`${fileNameOf(target)} exists. Type that name in full to replace it.`);
  return target;
}
