import * as vscode from "vscode";
import { isInside, keyOf, namesOf } from "../../engine/files/file-location";

const CONSENTS = "allowedData";

/** Which data a tree file may read: what is in the workspace, and what the user has allowed. */
export class DataConsent {
  constructor(private readonly memory: vscode.Memento) {}

  async covers(uri: vscode.Uri): Promise<boolean> {
    return this.allowed.includes(keyOf(uri)) || isInWorkspace(uri);
  }

  async give(uri: vscode.Uri): Promise<void> {
    if (!(await this.covers(uri))) await this.memory.update(CONSENTS, [...this.allowed, keyOf(uri)]);
  }

  private get allowed(): string[] {
    return this.memory.get<string[]>(CONSENTS, []);
  }
}

/** A symbolic link on the way may lead anywhere, so it counts as outside. */
export async function isInWorkspace(uri: vscode.Uri): Promise<boolean> {
  for (const folder of vscode.workspace.workspaceFolders ?? [])
    if (isInside(folder.uri, uri) && !(await isBehindLink(folder.uri, uri))) return true;
  return false;
}

async function isBehindLink(folder: vscode.Uri, uri: vscode.Uri): Promise<boolean> {
  let step = folder;
  for (const name of namesOf(uri).slice(namesOf(folder).length)) {
    step = vscode.Uri.joinPath(step, name);
    const stat = await vscode.workspace.fs.stat(step).then(undefined, () => undefined);
    if (stat && stat.type & vscode.FileType.SymbolicLink) return true;
  }
  return false;
}
