import { QUICK_FIT_CELLS } from "../../protocol/table-summary";
import type { DataSource, Rows } from "../../engine/open-tree/data-source";
import { uriOf } from "../files/workspace-file";
import { withSettings } from "../settings";
import { pickTarget, type TargetChoice } from "./target-picker";

/** While the user reads the list of columns, the worker fits the likeliest target, and then remembers its tree. */
export async function pickWithHeadStart(data: DataSource, { table, read }: Rows): Promise<TargetChoice | undefined> {
  const [target] = table.likelyTargets;
  const controller = new AbortController();
  const job = { signal: controller.signal };
  // It would hold up a provisional tree.
  if (table.rows * table.columns.length < QUICK_FIT_CELLS) {
    data
      .withTable({ read }, job, (_, engine) =>
        engine.call("fitPacked", [withSettings({ target }, uriOf(data.file), table)], job),
      )
      // If it matters, the fit that the user asks for fails in the same way.
      .catch(() => undefined);
  }
  const choice = await pickTarget(data.file.name, table);
  if (choice?.target !== target || choice.task) controller.abort();
  return choice;
}
