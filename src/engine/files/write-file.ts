import type { BigIntStats } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { InputError } from "../../protocol/errors";
import type { Output } from "./storage";

const ANYONE_WRITES = 0o222;

/** Writes all of the content or none of it, and never over a file in `keep`, whatever name or link leads there. */
export async function writeFileSafely(path: string, content: Output, keep: string[]): Promise<void> {
  await checkReplaceable(path, keep);
  try {
    // The library takes no stream, so its temporary file is filled here before it is synced and renamed.
    await writeFileAtomic(path, "", { tmpfileCreated: (temporary) => writeFile(temporary, content) });
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? new InputError(`Cannot write ${path}: ${reason}. Choose another place.`) : error;
  }
}

/** Refuses a path that is in `keep` or is not an ordinary file. Returns whether there is content to lose. */
export async function checkReplaceable(path: string, keep: string[]): Promise<boolean> {
  const existing = await statOf(path);
  if (!existing) return false;
  if (!existing.isFile()) throw new InputError(`${path} is not an ordinary file. Give the name of a file to write.`);
  for (const kept of await Promise.all(keep.map(statOf))) {
    if (kept?.dev === existing.dev && kept.ino === existing.ino)
      throw new InputError(`${path} is a file that this work reads, so it was not replaced. Choose another name.`);
  }
  // A rename would get past the file's own protection.
  if (!(Number(existing.mode) & ANYONE_WRITES)) throw new InputError(`${path} is read-only. Choose another name.`);
  return existing.size > 0;
}

function statOf(path: string): Promise<BigIntStats | undefined> {
  return stat(path, { bigint: true }).catch(() => undefined);
}
