import { crewOf } from "../engine/crew/thread-crew";
import { Engine } from "../engine/engine";
import { openFile } from "../engine/file-source";
import { InputError } from "../model/input-error";
import { ReadError, type ReadNote } from "../model/remedy";
import type { TableSummary } from "../model/table-summary";
import { withProgress } from "./progress";
import { readOptionsFrom, withFlags, type ReadFlags } from "./read-options";

export async function load(path: string, flags: ReadFlags): Promise<{ engine: Engine; table: TableSummary }> {
  const options = readOptionsFrom(flags);
  const engine = new Engine(crewOf(flags.threads));
  try {
    const source = await openFile(path);
    const table = await withProgress((job) => engine.load(source, options, job));
    // Changed in place, since every tree fitted to the table repeats these notes.
    for (const note of table.notes as ReadNote[]) note.message = withFlags(note);
    return { engine, table };
  } catch (error) {
    throw error instanceof ReadError ? new InputError(withFlags(error)) : error;
  }
}
