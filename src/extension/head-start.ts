import type { ReadOptions } from "../model/read-options";
import { SKETCH_CELLS, type TableSummary } from "../protocol/table-summary";
import type { DataFile } from "./data-file";
import { withSettings } from "./settings";
import { pickTarget, type TargetChoice } from "./target-picker";

/** While the user reads the list of columns, the worker fits the likeliest target, and then remembers its tree. */
export async function pickWithHeadStart(
  file: DataFile,
  table: TableSummary,
  read: ReadOptions,
): Promise<TargetChoice | undefined> {
  const [target] = table.likelyTargets;
  const controller = new AbortController();
  const job = { signal: controller.signal };
  // It would hold up a provisional tree.
  if (table.rows * table.columns.length < SKETCH_CELLS) {
    file
      .withTable(read, job, (_, engine) => engine.call("fitPacked", [withSettings({ target }, file.uri, table)], job))
      // If it matters, the fit that the user asks for fails in the same way.
      .catch(() => undefined);
  }
  const choice = await pickTarget(file.name, table);
  if (choice?.target !== target || choice.task) controller.abort();
  return choice;
}
