import * as vscode from "vscode";
import type { Delivery, Destination } from "../../engine/files/storage";
import { TREE_FILE_NAME } from "../../model/saved/saved-tree";
import { InputError } from "../../protocol/errors";
import { sameFile } from "../../engine/files/file-location";
import { fileNameOf, isReadOnly, localPathOf, refusal, storedVersion } from "./file-content";

/** Writes what a task makes, never over a file in `keep`. A worker writes a local file itself, and atomically. */
export async function writeTo<Result extends Delivery>(
  target: vscode.Uri,
  keep: (vscode.Uri | undefined)[],
  make: (to: Destination) => Promise<Result>,
  isTree: boolean = false,
): Promise<Result> {
  const name = fileNameOf(target);
  if (isReadOnly(target))
    throw new InputError(`Cannot write ${name}: its file system is read-only. Choose another place.`);
  const kept = keep.filter((uri) => uri !== undefined);
  if ((await Promise.all(kept.map((uri) => mayBeSame(uri, target)))).includes(true))
    throw new InputError(`${name} is a file that this work reads, so it was not replaced. Choose another name.`);
  const path = localPathOf(target);
  if (!path && !isTree && TREE_FILE_NAME.test(name) && (await storedVersion(target)))
    throw new InputError(`${name} is a saved tree, so it was not replaced. Choose another name.`);
  const result = await make(path ? { path, isTree, keep: kept.flatMap((uri) => localPathOf(uri) ?? []) } : undefined);
  if (result.bytes)
    await vscode.workspace.fs
      .writeFile(target, result.bytes)
      .then(undefined, refusal("write", target, "Choose another place."));
  return result;
}

/**
 * The worker knows local files by their inodes. Elsewhere nothing tells of a link or of ignored letter case, so a file
 * of the same size and time of change is taken to be the same one.
 */
async function mayBeSame(a: vscode.Uri, b: vscode.Uri): Promise<boolean> {
  if (sameFile(a, b)) return true;
  if (localPathOf(a) && localPathOf(b)) return false;
  const [first, second] = await Promise.all([a, b].map(storedVersion));
  return first !== undefined && first === second;
}
