import { LITERAL_PARTS, type ReadOptions } from "../../model/read-options";
import type { Reading } from "../../model/saved/reading";
import type { TableSummary } from "../../protocol/table-summary";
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
  const read = snapshot.recipe && (await readOptionsFor({ data, recipe: snapshot.recipe }, job));
  const { table } = await data.withTable({ read }, job, (rows) => rows);
  const check = checkRows(snapshot, data, read, job);
  const literal = snapshot.model && literalReading(snapshot.model.reading, read, table);
  const isCurrent = (tried: Promise<DataCheck>): Promise<boolean> =>
    tried.then(
      ({ status }) => status.kind !== "changed",
      () => false,
    );
  if (!literal || (await isCurrent(check))) return check;
  const other = checkRows(snapshot, data, literal, job);
  return (await isCurrent(other)) ? other : check;
}

/** The notes about whatever version 1 of the format took as it stands, and about a guessed encoding. */
const INTERPRETED = new Set(["not-data", "units-row", "sentinel", "booleans", "attached", "encoding"]);

/** The options that give an older tree its own rows, if they could give another table. */
function literalReading(
  { encoding, columns }: Reading,
  read: ReadOptions | undefined,
  table: TableSummary,
): ReadOptions | undefined {
  // No note says that $- is zero.
  const mayDiffer =
    table.notes.some(({ kind }) => INTERPRETED.has(kind)) ||
    columns.some(({ plain, format }) => plain && (format?.prefix ?? format?.suffix));
  const isGuessed = table.notes.some(({ kind }) => kind === "encoding") && !encoding?.startsWith("utf");
  return mayDiffer ? { ...read, literal: [...LITERAL_PARTS], ...(isGuessed && { encoding }) } : undefined;
}

async function checkRows(
  snapshot: Snapshot,
  data: DataSource,
  read: ReadOptions | undefined,
  job: Job,
): Promise<DataCheck> {
  const { model } = snapshot;
  const rows = await readAsFitted(snapshot, data, read, job);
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
async function readAsFitted(
  { model }: Snapshot,
  data: DataSource,
  read: ReadOptions | undefined,
  job: Job,
): Promise<Rows> {
  const rows = await data.withTable({ read }, job, (rows) => rows);
  const types = new Map(rows.table.columns.map(({ name, type }) => [name, type]));
  const changed = (model?.reading.columns ?? []).filter(({ name, type }) => (types.get(name) ?? type) !== type);
  if (changed.length === 0) return rows;
  const asFitted = [...(read?.types ?? []), ...changed.map(({ name, type }) => ({ column: name, type }))];
  return data.withTable({ read: { ...read, types: asFitted } }, job, (rows) => rows);
}
