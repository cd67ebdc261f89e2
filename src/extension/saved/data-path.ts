import * as vscode from "vscode";
import { InputError } from "../../model/input-error";
import { fileNameOf } from "../file-content";

const DRIVE = /^[a-z]:$/i;
const CONSENTS = "allowedData";

function segmentsOf({ path }: vscode.Uri): string[] {
  return path
    .split("/")
    .filter(Boolean)
    .map((name, index) => (index === 0 && DRIVE.test(name) ? name.toLowerCase() : name));
}

/** How a tree file names its data: by a relative path, unless that is on another drive. */
export function dataPathFrom(treeUri: vscode.Uri, dataUri: vscode.Uri): string {
  if (treeUri.scheme !== dataUri.scheme || treeUri.authority !== dataUri.authority)
    throw new InputError(
      `A tree file names its data by a path, so save it on the same file system as ${fileNameOf(dataUri)}.`,
    );
  const [from, to] = [segmentsOf(treeUri).slice(0, -1), segmentsOf(dataUri)];
  let shared = 0;
  while (shared < from.length && from[shared] === to[shared]) shared++;
  if (shared === 0 && DRIVE.test(to[0])) return to.join("/");
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)].join("/");
}

/** Always on the tree file's own file system and host, whatever the path says. */
export function dataUriOf(treeUri: vscode.Uri, path: string): vscode.Uri {
  const isAbsolute = /^([a-z]:)?\//i.test(path);
  const base = treeUri.with({ query: "", ...(isAbsolute && { path: "/" }) });
  return isAbsolute ? vscode.Uri.joinPath(base, path) : vscode.Uri.joinPath(base, "..", path);
}

/** Which data a tree file may read: what is in the workspace, and what the user has allowed. */
export class DataConsent {
  constructor(private readonly memory: vscode.Memento) {}

  async covers(uri: vscode.Uri): Promise<boolean> {
    return this.allowed.includes(uri.toString()) || isInWorkspace(uri);
  }

  async give(uri: vscode.Uri): Promise<void> {
    if (!(await this.covers(uri))) await this.memory.update(CONSENTS, [...this.allowed, uri.toString()]);
  }

  private get allowed(): string[] {
    return this.memory.get<string[]>(CONSENTS, []);
  }
}

/** A symbolic link on the way may lead anywhere, so it counts as outside. */
export async function isInWorkspace(uri: vscode.Uri): Promise<boolean> {
  let step = vscode.workspace.getWorkspaceFolder(uri)?.uri;
  if (!step) return false;
  for (const name of segmentsOf(uri).slice(segmentsOf(step).length)) {
    step = vscode.Uri.joinPath(step, name);
    const stat = await vscode.workspace.fs.stat(step).then(undefined, () => undefined);
    if (stat && stat.type & vscode.FileType.SymbolicLink) return false;
  }
  return true;
}
