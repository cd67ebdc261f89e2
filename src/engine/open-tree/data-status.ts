import { detailsOf } from "../../protocol/errors";
import type { DataStatus } from "../../protocol/webview";
import type { Job } from "../../runtime/job";
import { countOf, formatCount } from "../../wording/format";
import type { DataSource, Rows } from "./data-source";
import { readOptionsFor } from "./fit-recipe";
import type { Snapshot } from "./history";
import { explainFailure, type Host } from "./host";
import { withoutAbsentColumns } from "./renamed-columns";

/** The rows that a tree can be asked about, if there are any, and how they relate to it. */
export interface DataCheck {
  status: DataStatus;
  rows?: Rows;
}

export const CHECKING: DataStatus = { kind: "checking", hasRows: true };

/** For rows that the tree was fitted to. */
export function statusOfOwnRows({ isGone, file }: DataSource): DataStatus {
  if (!isGone) return { kind: "current", hasRows: true };
  return { kind: "gone", hasRows: true, message: `${file.name} was deleted or moved. These are the rows last read.` };
}

/** For data that gave no rows, or no new tree. */
export function statusAfter(error: unknown, { file }: DataSource, { log }: Host): DataStatus {
  const { code } = detailsOf(error);
  const reason = explainFailure(error, log);
  if (code === "data-gone") return { kind: "gone", hasRows: false, message: reason };
  if (code === "data-not-allowed") return { kind: "outside", hasRows: false, message: reason };
  return { kind: "stale", hasRows: false, message: `This tree does not match ${file.name} as it is now. ${reason}` };
}

/** Sends the data's present rows down a snapshot's tree, as it stands, and says whether they are the tree's own. */
export async function checkData(snapshot: Snapshot, data: DataSource, job: Job): Promise<DataCheck> {
  const { model } = snapshot;
  const rows = await readAsFitted(snapshot, data, job);
  const recipe = snapshot.recipe && withoutAbsentColumns(snapshot.recipe, rows.table);
  const change =
    model && (await data.ask(rows, job, (engine) => engine.ask({ model: model.pack(), recipe }, "rowChange", {}, job)));
  if (!change || data.isGone) return { rows, status: statusOfOwnRows(data) };
  const { before, now } = change;
  const counts = before === now ? "" : ` (${countOf(now, "row")}, against ${formatCount(before)})`;
  const message = `${data.file.name} does not have the rows that this tree was fitted to${counts}.`;
  return { rows, status: { kind: "changed", hasRows: true, message } };
}

/** New rows may make a column look like another type, but the tree's splits need the one that it had. */
async function readAsFitted({ model, recipe }: Snapshot, data: DataSource, job: Job): Promise<Rows> {
  const read = recipe && (await readOptionsFor({ data, recipe }, job));
  const rows = await data.withTable({ read }, job, (rows) => rows);
  const types = new Map(rows.table.columns.map(({ name, type }) => [name, type]));
  const changed = (model?.reading.columns ?? []).filter(({ name, type }) => (types.get(name) ?? type) !== type);
  if (changed.length === 0) return rows;
  const asFitted = [...(read?.types ?? []), ...changed.map(({ name, type }) => ({ column: name, type }))];
  return data.withTable({ read: { ...read, types: asFitted } }, job, (rows) => rows);
}
