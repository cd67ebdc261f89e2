import { rmSync, type BigIntStats } from "node:fs";
import { realpath, rm, stat, writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { onExit } from "signal-exit";
import stubbornFs from "stubborn-fs";
import { InputError } from "../../protocol/errors";
import { openFile } from "./file-source";
import { checkNotTreeFile } from "./read-tree";
import type { Output } from "./storage";

const ANYONE_WRITES = 0o222;
/** On Windows, a virus scanner or an indexer holds a new file for a moment, and renaming it fails meanwhile. */
const RENAME_TIMEOUT_MS = 5000;

/** Writes all of the content or none of it, unless `checkReplaceable` refuses. */
export async function writeFileSafely(
  path: string,
  content: Output,
  keep: string[],
  isTree: boolean = false,
): Promise<void> {
  const existing = await checkReplaceable(path, keep, isTree);
  const target = existing ? await realpath(path) : path;
  const temporary = `${target}.${crypto.randomUUID().slice(0, 8)}.tmp`;
  const removeExitHook = onExit(() => rmSync(temporary, { force: true }));
  try {
    // The libraries for atomic writes either take no stream or do not retry the rename.
    await writeFile(temporary, content, { flag: "wx", flush: true, mode: existing && Number(existing.mode) });
    if (existing) {
      await stubbornFs.attempt.chown(temporary, Number(existing.uid), Number(existing.gid));
      await stubbornFs.attempt.chmod(temporary, Number(existing.mode));
    }
    await stubbornFs.retry.rename({ timeout: RENAME_TIMEOUT_MS })(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true }).catch(() => undefined);
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new InputError(`Cannot write ${path}: ${reason}. Choose another place.`) : error;
  } finally {
    removeExitHook();
  }
}

/**
 * Refuses anything but an ordinary file, a file in `keep` whatever name or link leads there, and a saved tree unless a
 * tree is to be written. Returns the file that would be replaced, if there is one.
 */
export async function checkReplaceable(
  path: string,
  keep: string[],
  isTree: boolean,
): Promise<BigIntStats | undefined> {
  const existing = await statOf(path);
  if (!existing) return undefined;
  if (!existing.isFile()) throw new InputError(`${path} is not an ordinary file. Give the name of a file to write.`);
  for (const kept of await Promise.all(keep.map(statOf))) {
    if (kept?.dev === existing.dev && kept.ino === existing.ino)
      throw new InputError(`${path} is a file that this work reads, so it was not replaced. Choose another name.`);
  }
  // A rename would get past the file's own protection.
  if (!(Number(existing.mode) & ANYONE_WRITES)) throw new InputError(`${path} is read-only. Choose another name.`);
  if (!isTree) await checkNotTreeFile(await openFile(path), path);
  return existing;
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}
