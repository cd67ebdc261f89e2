import * as vscode from "vscode";
import { sameFile } from "../../engine/files/file-location";
import type { DataFiles } from "../data-file";
import { folderOf, TABLE_FILTERS } from "../file-content";
import type { Shipper } from "../ship/shipper";
import type { TreePanels } from "../tree-panels";
import { loadRefusal } from "../webview-page";
import type { DataConsent } from "./data-path";
import { PinnedTree } from "./pinned-tree";
import { TreeDocument } from "./tree-document";
import type { Content } from "./tree-store";

interface Services {
  files: DataFiles;
  panels: TreePanels;
  shipper: Shipper;
  consent: DataConsent;
}

/** Opens tree files. VS Code keeps their dirty marks, undo stacks and backups. */
export class TreeEditors implements vscode.CustomEditorProvider<TreeDocument> {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<TreeDocument>>();
  readonly onDidChangeCustomDocument = this.edited.event;

  constructor(private readonly services: Services) {}

  async openCustomDocument(uri: vscode.Uri, { backupId }: vscode.CustomDocumentOpenContext): Promise<TreeDocument> {
    const document = await TreeDocument.open(uri, this.services.shipper, backupId);
    document.onDidEdit((edit) => this.edited.fire(edit));
    return document;
  }

  resolveCustomEditor(document: TreeDocument, panel: vscode.WebviewPanel): void {
    const editor = new TreeEditor(document, panel, this.services);
    panel.onDidDispose(() => editor.dispose());
  }

  saveCustomDocument(document: TreeDocument): Promise<void> {
    return document.save();
  }

  saveCustomDocumentAs(document: TreeDocument, target: vscode.Uri): Promise<void> {
    return sameFile(target, document.uri) ? document.save() : document.saveAs(target);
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
}

/** Keeps a panel showing a document's tree, and turns the user's changes into the document's edits. */
class TreeEditor implements vscode.Disposable {
  private shown?: { open: PinnedTree; parts: vscode.Disposable };
  private readonly listener: vscode.Disposable;

  constructor(
    private readonly document: TreeDocument,
    private readonly panel: vscode.WebviewPanel,
    private readonly services: Services,
  ) {
    document.settled = async () => this.shown?.open.idle();
    this.listener = document.onDidReplace(() => this.show());
    this.show();
  }

  private show(): void {
    const { content, refusal } = this.document.step;
    if (content && this.shown && sameFile(content.dataUri, this.shown.open.file.uri))
      return this.shown.open.show(content);
    this.shown?.parts.dispose();
    this.shown = content && this.openTree(content);
    if (refusal) loadRefusal(this.panel.webview, this.services.panels.extensionUri, refusal);
  }

  private openTree(content: Content): TreeEditor["shown"] {
    const { document, panel } = this;
    const { files, panels, consent } = this.services;
    const { dataUri } = content;
    const lease = files.lease(dataUri);
    const open = new PinnedTree(lease.file, content, consent);
    open.onDidEdit(({ shown, continues }) => document.edit({ shown, dataUri, sha256: open.sha256 }, continues));
    const attached = panels.attach(
      { open, panel, uri: document.uri },
      { allowData: () => consent.give(dataUri).then(() => open.followFile()), locateData: () => this.locateData() },
    );
    return { open, parts: vscode.Disposable.from(attached, open, lease) };
  }

  private async locateData(): Promise<void> {
    const { document } = this;
    const options = { title: "Locate the Tree's Data", defaultUri: folderOf(document.uri), filters: TABLE_FILTERS };
    const [dataUri] = (await vscode.window.showOpenDialog(options)) ?? [];
    if (!dataUri) return;
    await this.services.consent.give(dataUri);
    const { content } = document.step;
    if (content && !sameFile(content.dataUri, dataUri)) document.edit({ ...content, dataUri });
    this.show();
  }

  dispose(): void {
    this.listener.dispose();
    this.shown?.parts.dispose();
  }
}
