import * as vscode from "vscode";
import { importablePath, tableNameOf } from "../../export/table-name";
import { InputError } from "../../protocol/errors";
import type { Job } from "../../runtime/job";
import { fileNameOf, siblingOf } from "../files/file-content";
import { offerToOpen } from "../messages";
import { withProgress } from "../progress";
import type { TreeTabs } from "../documents/tree-tabs";
import { writeTo } from "../files/write-to";
import { chooseExport, type ExportChoice, type Screen } from "./export-choices";
import { withFinishedTree, type FinishedTree } from "./finished-tree";
import type { TreeFileClient } from "../../engine/rpc/tree-file-client";

/** Export Tree. */
export function exportCommand(tabs: TreeTabs, treeFiles: TreeFileClient, memory: vscode.Memento): Promise<void> {
  return withFinishedTree(tabs, async (tree) => {
    const { reading, packed } = tree.model;
    const choice = await chooseExport(
      tableNameOf(tree.dataUri.path),
      reading,
      () => screenOf(tree),
      memory,
      packed.summary.imported,
    );
    if (!choice) return;
    const { format, options } = choice;
    const request = { model: tree.model, format: format === "png" ? "svg" : format, options } as const;
    const text = await withProgress("Exporting", (job) => treeFiles.run("export", request, job));
    if (text === undefined) return;
    // Only a page that is on screen can draw.
    if (format === "png") tabs.reveal(tree);
    await (choice.toClipboard ? copy(tree, choice, text) : save(tree, choice, text, treeFiles));
  });
}

async function screenOf({ view, revision, model }: FinishedTree): Promise<Screen> {
  const shown = (await view.shownView(revision)) ?? undefined;
  return { shown, isWhole: shown?.drawn === model.packed.summary.nodeCount };
}

async function copy({ view }: FinishedTree, { format, label }: ExportChoice, text: string): Promise<void> {
  if (format === "png")
    await view.copyPicture(text).catch(refuse("The picture could not be copied", "Save it to a file instead."));
  else await vscode.env.clipboard.writeText(text.replace(/^\ufeff/, "")); // Only a file needs a byte order mark.
  void vscode.window.showInformationMessage(`Copied the tree as ${label}.`);
}

async function save(tree: FinishedTree, choice: ExportChoice, text: string, treeFiles: TreeFileClient): Promise<void> {
  const { format, label, extension } = choice;
  const beside = siblingOf(tree.home, `_tree.${extension}`);
  const target = await vscode.window.showSaveDialog({
    title: `Export Tree as ${label}`,
    defaultUri: format === "python" ? beside?.with({ path: importablePath(beside.path) }) : beside,
    filters: { [label]: [extension] },
  });
  if (!target) return;
  const write = async (job: Job): Promise<object> => {
    const content = format === "png" ? await pngOf(tree, text) : text;
    return writeTo(target, tree.keep, (to) => treeFiles.run("write", { content, to }, job));
  };
  if (await withProgress(`Saving ${fileNameOf(target)}`, write))
    offerToOpen(`Exported the tree to ${fileNameOf(target)}.`, target);
}

async function pngOf({ view }: FinishedTree, svg: string): Promise<Uint8Array> {
  const binary = atob(
    await view.rasterize(svg).catch(refuse("The picture could not be drawn", "Export it as SVG instead.")),
  );
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

function refuse(finding: string, advice: string): (error: Error) => never {
  return ({ message }) => {
    throw new InputError(`${finding} (${message.replace(/\.$/, "")}). ${advice}`);
  };
}
