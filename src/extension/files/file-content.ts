import * as vscode from "vscode";
import type { Origin } from "../../engine/files/storage";
import { InputError } from "../../protocol/errors";
import { isInside, sameFile } from "../../engine/files/file-location";
import { chosenEncoding } from "./editor-encoding";

/** How long a file must be left alone before it is read again. */
const QUIET_MS = 400;

let hasLocalDisk = false;
let samples: vscode.Uri | undefined;

export function useSamplesFolder(uri: vscode.Uri): void {
  samples = uri;
}

/** Says that workers can open `file:` addresses themselves, which those in a browser cannot. */
export function useLocalDisk(): void {
  hasLocalDisk = true;
}

export function localPathOf(uri: vscode.Uri): string | undefined {
  return hasLocalDisk && uri.scheme === "file" ? uri.fsPath : undefined;
}

export function isReadOnly(uri: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(uri.scheme) === false;
}

/** An untitled document has none, and nor has one that another extension makes up. */
function hasFileSystem(uri: vscode.Uri): boolean {
  return vscode.workspace.fs.isWritableFileSystem(uri.scheme) !== undefined;
}

const REASONS: Record<string, string> = {
  FileNotFound: "no such file or directory",
  FileIsADirectory: "it is a folder",
  NoPermissions: "permission denied",
  Unavailable: "its file system is not available",
};

/** Words a failure of `workspace.fs` as something for the user to mend. */
export function refusal(
  action: "read" | "write",
  uri: vscode.Uri,
  advice: string,
): (error: vscode.FileSystemError) => never {
  return ({ code, message }) => {
    throw new InputError(
      `Cannot ${action} ${fileNameOf(uri)}: ${REASONS[code] ?? message.replace(/\.$/, "")}. ${advice}`,
    );
  };
}

export function fileNameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf("/") + 1);
}

/** Where a dialog starts. The samples' own folder is no place for the user's work, since an update replaces it. */
export function folderOf(uri: vscode.Uri): vscode.Uri | undefined {
  const hasFolder = hasFileSystem(uri) && !(samples && isInside(samples, uri));
  return hasFolder ? vscode.Uri.joinPath(uri, "..") : writableFolder();
}

function writableFolder(): vscode.Uri | undefined {
  return vscode.workspace.workspaceFolders?.find(({ uri }) => !isReadOnly(uri))?.uri;
}

/** What a dialog suggests for a file that goes with another: the same folder and stem, and another ending. */
export function siblingOf(uri: vscode.Uri, ending: string): vscode.Uri | undefined {
  const name = fileNameOf(uri).replace(/(\.tree)?\.[^.]*$/i, "") + ending;
  const folder = isReadOnly(uri) ? writableFolder() : folderOf(uri);
  return folder && vscode.Uri.joinPath(folder, name);
}

const TABLE_ENDINGS = ["csv", "tsv", "xlsx", "xlsm", "parquet"];
/** The menus in package.json also take .xls, so that its message can say what to do. */
export const TABLE_NAME = new RegExp(`\\.(${TABLE_ENDINGS.join("|")})$`, "i");
export const TABLE_FILTERS = {
  Tables: TABLE_ENDINGS.flatMap((ending) => [ending, ending.toUpperCase()]),
  "All files": ["*"],
};

function unsavedDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(
    (document) => (document.isDirty || !hasFileSystem(uri)) && sameFile(document.uri, uri),
  );
}

/** What the user sees of a file: the editor's text if it is unsaved, and otherwise what is stored. */
export async function originOf(uri: vscode.Uri): Promise<Origin> {
  const document = unsavedDocument(uri);
  if (document) return { text: document.getText() };
  return { ...(await storedOrigin(uri)), encoding: chosenEncoding(uri) };
}

export async function storedOrigin(uri: vscode.Uri): Promise<Origin> {
  const path = localPathOf(uri);
  if (path) return { path };
  return {
    bytes: await vscode.workspace.fs.readFile(uri).then(undefined, refusal("read", uri, "Check that you may open it.")),
  };
}

/** A value that changes whenever `originOf` would give other content. Undefined if the file is gone. */
export async function versionOf(uri: vscode.Uri): Promise<string | undefined> {
  const document = unsavedDocument(uri);
  if (document) return `edit ${document.version}`;
  const version = await storedVersion(uri);
  return version && [version, chosenEncoding(uri)].join(" ").trim();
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
  let timer: ReturnType<typeof setTimeout> | undefined;
  const touched = (other: vscode.Uri): void => {
    // Some file systems ignore letter case. A false alarm costs only a look at the version.
    if (!`${uri.path}/`.toLowerCase().startsWith(`${other.path}/`.toLowerCase())) return;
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
    // A watcher may say nothing of the files in a folder that goes.
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach(touched)),
    vscode.workspace.onDidRenameFiles(({ files }) =>
      files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]).forEach(touched),
    ),
    vscode.workspace.onDidChangeTextDocument(({ document }) => touched(document.uri)),
    vscode.workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration("files.encoding") && touched(uri),
    ),
    vscode.workspace.onDidCloseTextDocument((document) => touched(document.uri)),
    { dispose: () => clearTimeout(timer) },
  );
}
