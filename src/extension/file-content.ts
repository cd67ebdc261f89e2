import * as vscode from "vscode";
import type { Origin } from "../engine/origin";

/** How long a file must be left alone before it is read again. */
const QUIET_MS = 400;

export function fileNameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}

/** Where a dialog starts. The samples' own folder is no place for the user's work, since an update replaces it. */
export function folderOf(uri: vscode.Uri): vscode.Uri | undefined {
  const installed = vscode.extensions.getExtension("splitlens.splitlens")!.extensionUri;
  const isHomeless = uri.scheme === "untitled" || uri.path.startsWith(`${installed.path}/`);
  return isHomeless ? vscode.workspace.workspaceFolders?.[0]?.uri : vscode.Uri.joinPath(uri, "..");
}

/** What a dialog suggests for a file that goes with another: the same folder and stem, and another ending. */
export function siblingOf(uri: vscode.Uri, ending: string): vscode.Uri | undefined {
  const name = fileNameOf(uri).replace(/(\.tree)?\.[^.]*$/i, "") + ending;
  const folder = folderOf(uri);
  return folder && vscode.Uri.joinPath(folder, name);
}

export const TABLE_FILTERS = { Tables: ["csv", "tsv", "CSV", "TSV"], "All files": ["*"] };

function unsavedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.isDirty && sameFile(document.uri, uri));
}

export function sameFile(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

/** What the user sees of a file: the editor's text if it is unsaved, and otherwise what is stored. */
export async function originOf(uri: vscode.Uri): Promise<Origin> {
  const document = unsavedDocument(uri);
  if (document) return { text: document.getText() };
  return storedOrigin(uri);
}

export async function storedOrigin(uri: vscode.Uri): Promise<Origin> {
  return uri.scheme === "file" ? { path: uri.fsPath } : { bytes: await vscode.workspace.fs.readFile(uri) };
}

/** A value that changes whenever `originOf` would give other content. Undefined if the file is gone. */
export async function versionOf(uri: vscode.Uri): Promise<string | undefined> {
  const document = unsavedDocument(uri);
  if (document) return `edit ${document.version}`;
  return storedVersion(uri);
}

export async function storedVersion(uri: vscode.Uri): Promise<string | undefined> {
  try {
    const { mtime, size } = await vscode.workspace.fs.stat(uri);
    return `${mtime} ${size}`;
  } catch {
    return undefined;
  }
}

/** Calls back once a file that may have changed, on disk or in an editor, has gone quiet. */
export function watchContent(uri: vscode.Uri, onQuiet: () => void): vscode.Disposable {
  let timer: NodeJS.Timeout | undefined;
  const touched = (other: vscode.Uri): void => {
    // Some file systems ignore letter case. A false alarm costs only a look at the version.
    if (other.path.toLowerCase() !== uri.path.toLowerCase()) return;
    clearTimeout(timer);
    timer = setTimeout(onQuiet, QUIET_MS);
  };
  // The name is not the pattern, since it may hold glob characters.
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(vscode.Uri.joinPath(uri, ".."), "*"),
  );
  return vscode.Disposable.from(
    watcher,
    watcher.onDidChange(touched),
    watcher.onDidCreate(touched),
    watcher.onDidDelete(touched),
    vscode.workspace.onDidChangeTextDocument(({ document }) => touched(document.uri)),
    vscode.workspace.onDidCloseTextDocument((document) => touched(document.uri)),
    { dispose: () => clearTimeout(timer) },
  );
}
