import * as vscode from "vscode";
import type { Origin } from "../engine/origin";

/** How long a file must be left alone before it is read again. */
const QUIET_MS = 400;

export function fileNameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}

function unsavedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.isDirty && sameFile(document.uri, uri));
}

function sameFile(a: vscode.Uri, b: vscode.Uri): boolean {
  return a.toString() === b.toString();
}

/** What the user sees of a file: the editor's text if it is unsaved, and otherwise what is stored. */
export async function originOf(uri: vscode.Uri): Promise<Origin> {
  const document = unsavedDocument(uri);
  if (document) return { text: document.getText() };
  return uri.scheme === "file" ? { path: uri.fsPath } : { bytes: await vscode.workspace.fs.readFile(uri) };
}

/** A value that changes whenever `originOf` would give other content. Undefined if the file is gone. */
export async function versionOf(uri: vscode.Uri): Promise<string | undefined> {
  const document = unsavedDocument(uri);
  if (document) return `edit ${document.version}`;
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
