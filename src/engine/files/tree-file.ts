import { resolve } from "node:path";
import { URI } from "vscode-uri";
import { dataPathFrom, dataUriOf } from "./data-path";
import type { SavedTree } from "../../model/saved/saved-tree";
import { savedTreePieces } from "./write-tree-file";
import { openFile } from "./file-source";
import { LOCAL_DISK } from "./local-disk";
import { checkSoundTree, readTree } from "./read-tree";
import { checkReplaceable, writeFileSafely } from "./write-file";

export async function readTreeFile(path: string): Promise<SavedTree> {
  return readTree(await openFile(path), path);
}

/** Replaces nothing but a sound tree file of this version, or an empty file. */
export async function writeTreeFile(path: string, saved: SavedTree): Promise<void> {
  const dataPath = dataPathOf(saved, path);
  await checkTreeFileReplaceable(path, dataPath);
  await writeFileSafely(path, savedTreePieces(saved), [dataPath], true);
}

export async function checkTreeFileReplaceable(path: string, dataPath: string): Promise<void> {
  if (await checkReplaceable(path, [dataPath], true)) await checkSoundTree(await openFile(path), path);
}

/** The `data` of a tree file that will be written to `treePath`. */
export async function describeData(dataPath: string, treePath: string): Promise<SavedTree["data"]> {
  return { path: dataPathFrom(uriOf(treePath), uriOf(dataPath)), sha256: await LOCAL_DISK.hash(dataPath) };
}

/** Where a tree file says its data is. That may be anywhere on the tree file's host. */
export function dataPathOf({ data }: SavedTree, treePath: string): string {
  return dataUriOf(uriOf(treePath), data.path).fsPath;
}

function uriOf(path: string): URI {
  return URI.file(resolve(path));
}
