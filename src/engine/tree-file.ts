import { constants } from "node:buffer";
import { createHash } from "node:crypto";
import { dirname, relative, resolve, sep } from "node:path";
import { InputError } from "../model/input-error";
import { notATreeFile, parseSavedTree, TreeFileError } from "../model/saved/parse";
import type { SavedTree } from "../model/saved/saved-tree";
import { writeSavedTree } from "../model/saved/write";
import type { Source } from "../table/source";
import { openFile } from "./file-source";
import { checkReplaceable, writeFileSafely } from "./write-file";

export async function readTreeFile(path: string): Promise<SavedTree> {
  return readTree(await openFile(path), path);
}

export async function readTree(source: Source, name: string): Promise<SavedTree> {
  if (source.size > constants.MAX_STRING_LENGTH) throw notATreeFile(name);
  const chunks: Uint8Array[] = [];
  for await (const chunk of source.stream()) chunks.push(chunk);
  return parseSavedTree(Buffer.concat(chunks).toString(), name);
}

/** Replaces nothing but a sound tree file of this version, or an empty file. */
export async function writeTreeFile(path: string, saved: SavedTree): Promise<void> {
  const dataPath = dataPathOf(saved, path);
  await checkTreeFileReplaceable(path, dataPath);
  await writeFileSafely(path, writeSavedTree(saved), [dataPath]);
}

export async function checkTreeFileReplaceable(path: string, dataPath: string): Promise<void> {
  if (await checkReplaceable(path, [dataPath])) await checkSoundTree(await openFile(path), path);
}

/** Refuses to let a save replace anything but a tree that this version can read. */
export async function checkSoundTree(source: Source, name: string): Promise<void> {
  if (source.size === 0) return;
  await readTree(source, name).catch((error) => {
    if (!(error instanceof TreeFileError)) throw error;
    throw new InputError(`${error.finding} It was not replaced: save under another name, or delete it first.`);
  });
}

/** The `data` of a tree file that will be written to `treePath`. */
export async function describeData(dataPath: string, treePath: string): Promise<SavedTree["data"]> {
  const path = relative(dirname(resolve(treePath)), resolve(dataPath)).replaceAll(sep, "/");
  return { path, sha256: await hashOf(await openFile(dataPath)) };
}

/** Where a tree file says its data is. That may be anywhere, so ask before reading it outside the workspace. */
export function dataPathOf({ data }: SavedTree, treePath: string): string {
  return resolve(dirname(treePath), data.path);
}

export async function hashOf(source: Source): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of source.stream()) hash.update(chunk);
  return hash.digest("hex");
}
