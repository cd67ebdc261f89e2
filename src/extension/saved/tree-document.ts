import * as vscode from "vscode";
import { InputError } from "../../protocol/errors";
import { fileNameOf, storedVersion, watchContent } from "../file-content";
import { log } from "../log";
import { explain } from "../messages";
import type { Shipper } from "../ship/shipper";
import { checkReplaceable, readContent, writeContent, type Content } from "./tree-store";

/** One place in the undo history. It holds a whole tree, since the rows behind it may since have changed. */
interface Step {
  content?: Content;
  /** Why the file gives no content. */
  refusal?: string;
}

/** A backup, and the version of the tree file that its changes were made to. */
interface BackupId {
  uri: string;
  version?: string;
}

/** A tree file's content, its history, and its dealings with the disk. */
export class TreeDocument implements vscode.CustomDocument {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<TreeDocument>>();
  private readonly replaced = new vscode.EventEmitter<void>();
  readonly onDidEdit = this.edited.event;
  /** The content changed by other means than `edit`. */
  readonly onDidReplace = this.replaced.event;
  /** Resolves once no change is on its way. */
  settled: () => Promise<void> = async () => {};

  /** The step that was last read or written. The document is dirty at any other. */
  private stored: Step = {};
  private current = this.stored;
  /** The step that a drag may still add to. */
  private open?: Step;
  private version?: string;
  private backupUri?: vscode.Uri;
  private readonly watcher: vscode.Disposable;
  private queue: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly uri: vscode.Uri,
    private readonly shipper: Shipper,
  ) {
    this.watcher = watchContent(uri, () => void this.followDisk());
  }

  static async open(uri: vscode.Uri, shipper: Shipper, backupId?: string): Promise<TreeDocument> {
    const document = new TreeDocument(uri, shipper);
    await document.revert();
    if (backupId) {
      const backup = JSON.parse(backupId) as BackupId;
      document.current = await document.read(vscode.Uri.parse(backup.uri, true));
      document.version = backup.version;
    }
    return document;
  }

  get step(): Readonly<Step> {
    return this.current;
  }

  edit(content: Content, continues: boolean = false): void {
    const before = this.current;
    if (continues && before === this.open) {
      before.content = content;
      return this.renewBackup(content);
    }
    const after = (this.open = this.current = { content });
    this.edited.fire({
      document: this,
      label: "Change Tree",
      undo: () => this.goTo(before),
      redo: () => this.goTo(after),
    });
  }

  async save(): Promise<void> {
    await this.settled();
    await this.inTurn(async () => {
      const step = this.current;
      const version = await storedVersion(this.uri);
      if (version && version !== this.version) await this.confirmOverwrite();
      this.open = undefined;
      await writeContent(this.shipper, this.content, this.uri);
      this.version = await storedVersion(this.uri);
      this.stored = step;
    });
  }

  async saveAs(target: vscode.Uri): Promise<void> {
    await this.settled();
    await writeContent(this.shipper, this.content, target);
  }

  revert(): Promise<void> {
    return this.inTurn(async () => this.take(await this.readDisk()));
  }

  async backup(target: vscode.Uri): Promise<vscode.CustomDocumentBackup> {
    await this.settled();
    await vscode.workspace.fs.createDirectory(vscode.Uri.joinPath(target, ".."));
    this.backupUri = target;
    await this.inTurn(() => writeContent(this.shipper, this.content, target, this.uri));
    const id: BackupId = { uri: target.toString(), version: this.version };
    const remove = (): Promise<void> =>
      this.inTurn(async () => {
        if (this.backupUri === target) this.backupUri = undefined;
        await vscode.workspace.fs.delete(target);
      });
    return { id: JSON.stringify(id), delete: () => void remove().catch(() => undefined) };
  }

  /** VS Code hears only of a drag's first step, so it asks for no backup of the later ones. */
  private renewBackup(content: Content): void {
    void this.inTurn(async () => {
      if (this.backupUri && content === this.current.content)
        await writeContent(this.shipper, content, this.backupUri, this.uri);
    }).catch((error) => log.error(error));
  }

  private get content(): Content {
    const { content, refusal } = this.current;
    if (!content) throw new InputError(refusal!);
    return content;
  }

  /** Unsaved changes stay, and so does a tree whose file was deleted. */
  private followDisk(): Promise<void> {
    return this.inTurn(async () => {
      const version = await storedVersion(this.uri);
      if (this.current !== this.stored || !version || version === this.version) return;
      const disk = await this.readDisk();
      if (this.current === this.stored) this.take(disk);
    });
  }

  private async readDisk(): Promise<{ version?: string; step: Step }> {
    return { version: await storedVersion(this.uri), step: await this.read(this.uri) };
  }

  private read(source: vscode.Uri): Promise<Step> {
    return readContent(this.shipper, source, this.uri).then(
      (content) => ({ content, refusal: undefined }),
      (error) => ({ content: undefined, refusal: explain(error) }),
    );
  }

  /** The stored step is changed in place, so that undo and redo lead back to what the file now holds. */
  private take({ version, step }: { version?: string; step: Step }): void {
    this.version = version;
    this.goTo(Object.assign(this.stored, step));
  }

  private goTo(step: Step): void {
    this.current = step;
    this.open = undefined;
    this.replaced.fire();
    if (step === this.stored) void this.followDisk();
  }

  private async confirmOverwrite(): Promise<void> {
    await checkReplaceable(this.shipper, this.uri);
    const message = `${fileNameOf(this.uri)} has changed on disk since it was opened.`;
    const detail = "Saving replaces that version with yours. To see it instead, choose File: Revert File.";
    if (!(await vscode.window.showWarningMessage(message, { modal: true, detail }, "Overwrite")))
      throw new vscode.CancellationError();
  }

  /** Reads and writes take turns, so that a save is never taken for someone else's change. */
  private inTurn(work: () => Promise<void>): Promise<void> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }

  dispose(): void {
    vscode.Disposable.from(this.watcher, this.edited, this.replaced).dispose();
  }
}
