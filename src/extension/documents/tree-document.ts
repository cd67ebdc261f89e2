import pLimit from "p-limit";
import * as vscode from "vscode";
import type { Snapshot, HistoryStep } from "../../engine/open-tree/history";
import { OpenTree } from "../../engine/open-tree/open-tree";
import { InputError } from "../../protocol/errors";
import { fileNameOf, storedVersion, watchContent } from "../files/file-content";
import { log } from "../log";
import { explain } from "../messages";
import type { Services } from "../services";
import { recall, remember } from "./restore-state";
import { checkReplaceable, readSnapshot, writeSnapshot } from "./tree-store";

/** A backup, and the version of the tree file that its changes were made to. */
interface BackupId {
  uri: string;
  version?: string;
}

/** A tree file as it was read. */
interface DiskState {
  version?: string;
  snapshot: Snapshot;
  /** Why the file gives no tree. */
  refusal?: string;
}

/** Ties an open tree to VS Code's dirty mark, undo stack and backups, and to its file. An unsaved one is `untitled:`. */
export class TreeDocument implements vscode.CustomDocument {
  private readonly edited = new vscode.EventEmitter<vscode.CustomDocumentEditEvent<TreeDocument>>();
  readonly onDidEdit = this.edited.event;
  /** False once the tree has moved on to the document that it was saved as. */
  ownsTree = true;

  /** The step that was last read or written. The document is dirty at any other. */
  private stored: HistoryStep;
  private disk: Omit<DiskState, "snapshot">;
  private readonly unannounced: HistoryStep[];
  private backupUri?: vscode.Uri;
  /** Held for each read and write, so that a save is never taken for someone else's change. */
  private readonly lock = pLimit(1);
  private readonly listeners: vscode.Disposable;

  private constructor(
    private readonly services: Services,
    readonly uri: vscode.Uri,
    readonly tree: OpenTree,
    { stored, ...disk }: Omit<DiskState, "snapshot"> & { stored: HistoryStep },
  ) {
    this.stored = stored;
    this.disk = disk;
    this.unannounced = tree.history.steps.slice(1);
    const note = (): void => remember(services, uri, tree, this.isUntitled || this.isDirty);
    const stops = [
      tree.events.on("edit", (step) => this.announce(step)),
      tree.events.on("amend", () => this.renewBackup()),
      tree.events.on("change", (change) => ("data" in change || "testSet" in change) && note()),
    ];
    this.listeners = vscode.Disposable.from(
      ...stops.map((dispose) => ({ dispose })),
      ...(this.isUntitled ? [] : [watchContent(uri, () => void this.followDisk())]),
    );
    note();
  }

  /** For a tree that is already open: a new one, or one that was just saved under this name. */
  static async adopt(services: Services, uri: vscode.Uri, tree: OpenTree): Promise<TreeDocument> {
    const version = uri.scheme === "untitled" ? undefined : await storedVersion(uri);
    return new TreeDocument(services, uri, tree, { stored: tree.history.current, version });
  }

  /** Opens a tree file, or brings a tree back after a reload. */
  static async open(services: Services, uri: vscode.Uri, backupId?: string): Promise<TreeDocument> {
    const isUntitled = uri.scheme === "untitled";
    const recalled = recall(services, uri);
    const { snapshot, ...disk } = isUntitled ? untitledState(recalled.snapshot) : await readDisk(services, uri);
    const backup = backupId === undefined ? undefined : (JSON.parse(backupId) as BackupId);
    const first = backup ? await readBackup(services, backup, uri, recalled.snapshot) : snapshot;
    const tree = new OpenTree(services.host, first, isUntitled);
    tree.testSet.use(recalled.testSet);
    tree.goTo(tree.history.current);
    const stored = backup ? { snapshot } : tree.history.current;
    return new TreeDocument(services, uri, tree, { ...disk, stored, version: backup ? backup.version : disk.version });
  }

  get isUntitled(): boolean {
    return this.uri.scheme === "untitled";
  }

  /** Why there is no tree to show. */
  get refusal(): string | undefined {
    return this.isDirty ? undefined : this.disk.refusal;
  }

  /**
   * VS Code's undo stack belongs to a file name, so after Save As it is given the tree's earlier steps again.
   * That must wait for the page, since VS Code cannot save an editor that it is still opening.
   */
  async announceHistory(): Promise<void> {
    const steps = this.unannounced.splice(0);
    for (const step of steps) this.announce(step);
    if (steps.length > 0) await vscode.workspace.save(this.uri);
  }

  async save(): Promise<void> {
    await this.tree.idle();
    await this.lock(async () => {
      const version = await storedVersion(this.uri);
      if (version === this.disk.version && !this.isDirty) return;
      if (version && version !== this.disk.version) await this.confirmOverwrite();
      this.stored = await this.write(this.uri);
      this.disk = { version: await storedVersion(this.uri) };
    });
  }

  async saveAs(target: vscode.Uri): Promise<void> {
    await this.tree.idle();
    await this.write(target);
  }

  revert(): Promise<void> {
    return this.lock(async () => {
      if (!this.isUntitled) this.take(await readDisk(this.services, this.uri));
      else if (this.ownsTree) this.tree.goTo(this.stored);
    });
  }

  async backup(target: vscode.Uri): Promise<vscode.CustomDocumentBackup> {
    await vscode.workspace.fs.createDirectory(vscode.Uri.joinPath(target, ".."));
    this.backupUri = target;
    await this.writeBackup();
    const id: BackupId = { uri: target.toString(), version: this.disk.version };
    const remove = (): Promise<void> =>
      this.lock(async () => {
        if (this.backupUri === target) this.backupUri = undefined;
        await vscode.workspace.fs.delete(target);
      });
    return { id: JSON.stringify(id), delete: () => void remove().catch(() => undefined) };
  }

  dispose(): void {
    vscode.Disposable.from(this.listeners, this.edited).dispose();
    if (this.ownsTree) this.tree.dispose();
  }

  private get isDirty(): boolean {
    return this.tree.history.current !== this.stored;
  }

  private announce(step: HistoryStep): void {
    const goTo = (target: HistoryStep): void => {
      this.tree.goTo(target);
      if (target === this.stored) void this.followDisk();
    };
    this.edited.fire({
      document: this,
      label: "Change Tree",
      undo: () => goTo(step.previous!),
      redo: () => goTo(step),
    });
  }

  private async write(target: vscode.Uri): Promise<HistoryStep> {
    const { history } = this.tree;
    if (this.refusal) throw new InputError(this.refusal);
    const step = history.current;
    history.isOpen = false;
    await writeSnapshot(this.services, step.snapshot, target);
    return step;
  }

  private writeBackup(): Promise<void> {
    return this.lock(async () => {
      const { snapshot } = this.tree.history.current;
      if (this.backupUri && snapshot.model) await writeSnapshot(this.services, snapshot, this.backupUri, this.uri);
    });
  }

  /** VS Code hears only of new steps, so it asks for no backup when one is amended. */
  private renewBackup(): void {
    if (this.lock.pendingCount === 0) this.writeBackup().catch((error) => log.error(error));
  }

  /** Unsaved changes stay, and so does a tree whose file was deleted. */
  private followDisk(): Promise<void> {
    return this.lock(async () => {
      const version = this.isUntitled ? undefined : await storedVersion(this.uri);
      if (this.isDirty || !version || version === this.disk.version) return;
      const disk = await readDisk(this.services, this.uri);
      if (!this.isDirty) this.take(disk);
    });
  }

  /** The stored step is changed in place, so that undo and redo lead back to what the file now holds. */
  private take({ snapshot, ...disk }: DiskState): void {
    this.disk = disk;
    this.stored.snapshot = snapshot;
    this.tree.goTo(this.stored);
  }

  private async confirmOverwrite(): Promise<void> {
    await checkReplaceable(this.services, this.uri);
    const message = `${fileNameOf(this.uri)} has changed on disk since it was opened.`;
    const detail = "Saving replaces that version with yours. To see it instead, choose File: Revert File.";
    if (!(await vscode.window.showWarningMessage(message, { modal: true, detail }, "Overwrite")))
      throw new vscode.CancellationError();
  }
}

async function readDisk(services: Services, uri: vscode.Uri): Promise<DiskState> {
  const version = await storedVersion(uri);
  return readSnapshot(services, uri).then(
    (snapshot) => ({ version, snapshot }),
    (error) => ({ version, snapshot: {}, refusal: explain(error) }),
  );
}

function untitledState(snapshot: Snapshot): DiskState {
  return { snapshot, refusal: snapshot.data ? undefined : "This tree was never saved. Fit it again from its table." };
}

/** Changes that give no tree leave no backup file, and then the recalled recipe is all there is. */
async function readBackup(
  services: Services,
  backup: BackupId,
  home: vscode.Uri,
  recalled: Snapshot,
): Promise<Snapshot> {
  const source = vscode.Uri.parse(backup.uri, true);
  if (!(await storedVersion(source))) return recalled;
  const { data, recipe, ...rest } = await readSnapshot(services, source, home);
  // An unsaved tree's choices stay automatic, and it has no folder for the path of its data to start from.
  return {
    ...rest,
    data: recalled.data ?? data,
    recipe: home.scheme === "untitled" ? { ...recipe!, automatic: undefined } : recipe,
  };
}
