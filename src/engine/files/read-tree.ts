import { detailsOf, InputError } from "../../protocol/errors";
import { takeNodeLines } from "./long-tree-file";
import { notATreeFile, parseSavedTree } from "./parse-tree-file";
import { FORMAT, TREE_FILE_NAME, type SavedTree } from "../../model/saved/saved-tree";
import type { Source } from "../../table/source";
import { readBytes } from "../../table/source";

/** V8's limit, which is the lowest among JavaScript engines. */
const LONGEST_STRING = 2 ** 29 - 24;

/** @param longest A longer file is read a line at a time. */
export async function readTree(source: Source, name: string, longest: number = LONGEST_STRING): Promise<SavedTree> {
  if (source.size <= longest) return parseSavedTree(new TextDecoder().decode(await readBytes(source)), name);
  const taken = (await startsAsTreeFile(source)) && (await takeNodeLines(source, longest / 2));
  if (!taken) throw notATreeFile(name);
  return parseSavedTree(taken.text, name, taken.nodes);
}

async function startsAsTreeFile(source: Source): Promise<boolean> {
  const start = new TextDecoder().decode(await readBytes(source.slice(0, 100)));
  return start.replace(/\s/g, "").startsWith(`{"format":"${FORMAT}"`);
}

/** Refuses to let a save replace anything but a tree that this version can read. */
export async function checkSoundTree(source: Source, name: string): Promise<void> {
  if (source.size === 0) return;
  await readTree(source, name).catch((error) => {
    const { finding } = detailsOf(error);
    if (!finding) throw error;
    throw new InputError(`${finding} It was not replaced: save under another name, or delete it first.`);
  });
}

/** Refuses to let an export or predictions replace a saved tree, sound or not, under any name. */
export async function checkNotTreeFile(source: Source, name: string): Promise<void> {
  const isTree = TREE_FILE_NAME.test(name) || (await startsAsTreeFile(source));
  if (isTree && source.size > 0)
    throw new InputError(`${name} is a saved tree, so it was not replaced. Choose another name.`);
}
