import { openAsBlob } from "node:fs";
import { open } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { Engine } from "../engine/engine";
import { InputError } from "../model/input-error";
import type { TableSummary } from "../model/table-summary";
import { readOptionsFrom, type ReadFlags } from "./read-options";

export async function load(path: string, flags: ReadFlags): Promise<{ engine: Engine; table: TableSummary }> {
  const options = readOptionsFrom(flags);
  const engine = new Engine();
  try {
    return { engine, table: await engine.load(await openFile(path), options) };
  } catch (error) {
    if (!(error instanceof InputError) || error.suggestedSample === undefined) throw error;
    throw new InputError(`${error.message} Try --sample ${error.suggestedSample}.`);
  }
}

async function openFile(path: string): Promise<Blob> {
  try {
    const file = await open(path);
    try {
      // A pipe can be read only once, so it is held in memory.
      return (await file.stat()).isFile() ? await openAsBlob(path) : new Blob([await file.readFile()]);
    } finally {
      await file.close();
    }
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${path}: ${getSystemErrorMap().get(errno)?.[1] ?? message}. Check the path.`);
  }
}
