import { threadPoolOf } from "../runtime/node-thread-pool";
import { Engine } from "../engine/engine";
import { openFile } from "../engine/files/file-source";
import { detailsOf, InputError } from "../protocol/errors";
import type { ReadNote } from "../protocol/remedy";
import type { TableSummary } from "../protocol/table-summary";
import { withProgress } from "./progress";
import { readOptionsFrom, withFlags, type ReadFlags } from "./read-options";

export async function load(path: string, flags: ReadFlags): Promise<{ engine: Engine; table: TableSummary }> {
  const options = readOptionsFrom(flags);
  const engine = new Engine(threadPoolOf(flags.threads));
  try {
    const source = await openFile(path);
    const table = await withProgress((job) => engine.load(source, options, job));
    // Changed in place, since every tree fitted to the table repeats these notes.
    for (const note of table.notes as ReadNote[]) note.message = withFlags(note);
    return { engine, table };
  } catch (error) {
    const { remedy } = detailsOf(error);
    throw remedy ? new InputError(withFlags({ message: (error as Error).message, remedy })) : error;
  }
}
