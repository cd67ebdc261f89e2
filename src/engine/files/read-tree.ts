import { InputError } from "../../protocol/errors";
import { notATreeFile, parseSavedTree, TreeFileError } from "./parse-tree-file";
import type { SavedTree } from "../../model/saved/saved-tree";
import type { Source } from "../../table/source";
import { readBytes } from "../../table/csv/text";

/** V8's limit, which is the lowest among JavaScript engines. */
const LONGEST_STRING = 2 ** 29 - 24;

export async function readTree(source: Source, name: string): Promise<SavedTree> {
  if (source.size > LONGEST_STRING) throw notATreeFile(name);
  return parseSavedTree(new TextDecoder().decode(await readBytes(source)), name);
}

/** Refuses to let a save replace anything but a tree that this version can read. */
export async function checkSoundTree(source: Source, name: string): Promise<void> {
  if (source.size === 0) return;
  await readTree(source, name).catch((error) => {
    if (!(error instanceof TreeFileError)) throw error;
    throw new InputError(`${error.finding} It was not replaced: save under another name, or delete it first.`);
  });
}
