import * as vscode from "vscode";
import { isInside, namesOf, sameFile } from "../../engine/files/file-location";
import type { Origin } from "../../engine/files/storage";
import { DataSource } from "../../engine/open-tree/data-source";
import type { Host, WatchedFile } from "../../engine/open-tree/host";
import type { DataConsent } from "./data-consent";
import { fileNameOf, originOf, versionOf, watchContent } from "./file-content";

/** A file as the user sees it in the editor. While it is watched, it follows a rename of itself or of a folder above it. */
export class WorkspaceFile implements WatchedFile {
  /** @param consent Absent for a file that the user chose, which needs none. */
  constructor(
    public uri: vscode.Uri,
    public consent?: DataConsent,
  ) {}

  get name(): string {
    return fileNameOf(this.uri);
  }

  get path(): string {
    return this.uri.path;
  }

  async isAllowed(): Promise<boolean> {
    return this.consent?.covers(this.uri) ?? true;
  }

  version(): Promise<string | undefined> {
    return versionOf(this.uri);
  }

  origin(): Promise<Origin> {
    return originOf(this.uri);
  }

  watch(listener: () => void): () => void {
    let content = watchContent(this.uri, listener);
    const renames = vscode.workspace.onDidRenameFiles(({ files }) => {
      const renamed = files.find(({ oldUri }) => isInside(oldUri, this.uri));
      if (!renamed) return;
      this.uri = vscode.Uri.joinPath(renamed.newUri, ...namesOf(this.uri).slice(namesOf(renamed.oldUri).length));
      content.dispose();
      content = watchContent(this.uri, listener);
      listener();
    });
    return () => vscode.Disposable.from(renames, content).dispose();
  }
}

/** Every file that the extension gives the engine is a `WorkspaceFile`. */
export function uriOf(file: WatchedFile): vscode.Uri {
  return (file as WorkspaceFile).uri;
}

/** One `DataSource` for each data file, so that its trees share a worker. */
export class DataSources {
  private readonly all: DataSource[] = [];

  constructor(
    private readonly host: Host,
    private readonly consent: DataConsent,
  ) {}

  /** For a file that a tree file names. Outside the workspace, it is read only with the user's consent. */
  named(uri: vscode.Uri): DataSource {
    const known = this.all.find(({ file }) => sameFile(uriOf(file), uri));
    if (known) return known;
    const source = new DataSource(new WorkspaceFile(uri, this.consent), this.host);
    this.all.push(source);
    return source;
  }

  /** For a file that the user chose. */
  chosen(uri: vscode.Uri): DataSource {
    const source = this.named(uri);
    (source.file as WorkspaceFile).consent = undefined;
    return source;
  }
}
