import * as vscode from "vscode";
import { sameFile, sameFileSystem } from "../../engine/files/file-location";
import { OpenTree } from "../../engine/open-tree/open-tree";
import type { Recipe } from "../../model/recipe";
import { TREE_FILE_NAME } from "../../model/saved/saved-tree";
import { NO_TARGET, type TabName } from "../../protocol/webview";
import { fileNameOf, siblingOf } from "../files/file-content";
import { uriOf } from "../files/workspace-file";
import type { Services } from "../services";
import { forgetAllBut } from "./restore-state";
import { TreeDocument } from "./tree-document";
import { EDITOR_TYPE, openTreeTabs, type TreeTabs } from "./tree-tabs";

/** The editor of every tree, saved or not. VS Code keeps their dirty marks, undo stacks and backups. */
export class TreeEditors implements vscode.CustomEditorProvider<TreeDocument> {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<TreeDocument>>();
  readonly onDidChangeCustomDocument = this.edited.event;
  /** Trees that wait for VS Code to open their documents, by address. */
  private readonly waiting = new Map<string, OpenTree>();

  constructor(
    private readonly services: Services,
    readonly tabs: TreeTabs,
  ) {}

  /** Opens a tab at once, so that its page loads while the tree grows. It closes again if no tree comes of it. */
  async openNew(dataUri: vscode.Uri, recipe: Recipe, tab: TabName = "tree"): Promise<OpenTree> {
    const { host, sources } = this.services;
    const tree = new OpenTree(host, { recipe, data: sources.chosen(dataUri) }, true);
    const uri = this.untitledUriFor(dataUri);
    tree.update({ tab });
    this.waiting.set(uri.toString(), tree);
    const opening = this.open(uri);
    if (recipe.target === NO_TARGET) {
      tree.goTo(tree.history.current);
      return opening.then(() => tree);
    }
    try {
      await tree.fitFirst();
      await tree.idle();
      return tree;
    } finally {
      await opening;
      if (!tree.state.shown) await vscode.window.tabGroups.close(openTreeTabs(uri).map(({ tab }) => tab));
    }
  }

  async open(uri: vscode.Uri, viewColumn?: vscode.ViewColumn): Promise<void> {
    await vscode.commands.executeCommand("vscode.openWith", uri, EDITOR_TYPE, { viewColumn, preview: false });
  }

  async openCustomDocument(uri: vscode.Uri, { backupId }: vscode.CustomDocumentOpenContext): Promise<TreeDocument> {
    const tree = this.waiting.get(uri.toString());
    const document = await (tree
      ? TreeDocument.adopt(this.services, uri, tree)
      : TreeDocument.open(this.services, uri, backupId));
    document.onDidEdit((edit) => this.edited.fire(edit));
    return document;
  }

  resolveCustomEditor(document: TreeDocument, panel: vscode.WebviewPanel): void {
    const entitle = (): void => void (document.isUntitled && (panel.title = titleOf(document.tree) ?? panel.title));
    panel.onDidDispose(document.tree.events.on("change", (change) => "data" in change && entitle()));
    entitle();
    this.tabs.show(document, panel);
    this.waiting.delete(document.uri.toString());
  }

  saveCustomDocument(document: TreeDocument): Promise<void> {
    return document.save();
  }

  /** The open tree goes on in the new file's editor, with its history and its test set. */
  async saveCustomDocumentAs(document: TreeDocument, target: vscode.Uri): Promise<void> {
    if (sameFile(target, document.uri)) return document.save();
    await document.saveAs(target);
    const { tree } = document;
    await this.services.consent.give(uriOf(tree.data!.file));
    if (!TREE_FILE_NAME.test(target.path)) return;
    // An editor of the file that was replaced gives way, unless it has changes of its own.
    const [replaced] = openTreeTabs(target);
    if (replaced && (replaced.tab.isDirty || !(await vscode.window.tabGroups.close(replaced.tab)))) return;
    tree.followsData = document.ownsTree = false;
    this.waiting.set(target.toString(), tree);
  }

  revertCustomDocument(document: TreeDocument): Promise<void> {
    return document.revert();
  }

  backupCustomDocument(
    document: TreeDocument,
    { destination }: vscode.CustomDocumentBackupContext,
  ): Promise<vscode.CustomDocumentBackup> {
    return document.backup(destination);
  }

  /** VS Code's own save dialog suggests this path, on the file system that the window is on. */
  private untitledUriFor(dataUri: vscode.Uri): vscode.Uri {
    const taken = [
      ...openTreeTabs().map(({ uri }) => uri),
      ...[...this.waiting.keys()].map((uri) => vscode.Uri.parse(uri)),
    ];
    forgetAllBut(this.services, taken);
    const home = vscode.workspace.workspaceFolders?.[0].uri ?? vscode.Uri.file("/");
    for (let copy = 1; ; copy++) {
      const ending = `${copy > 1 ? `-${copy}` : ""}.tree.json`;
      const sibling = siblingOf(dataUri, ending);
      const path =
        sibling && sameFileSystem(sibling, home) ? sibling.path : fileNameOf(dataUri).replace(/\.[^.]*$/, "") + ending;
      const uri = vscode.Uri.from({ scheme: "untitled", path });
      if (!taken.some((other) => sameFile(other, uri))) return uri;
    }
  }
}

function titleOf({ recipe, data, state: { shown } }: OpenTree): string | undefined {
  const subject = (shown && !shown.model) || recipe?.target === NO_TARGET ? "Data" : (shown?.recipe ?? recipe)?.target;
  return data && `${subject} · ${data.file.name}${shown?.model?.summary.sample ? " (sample)" : ""}`;
}
