import type { Fit } from "../analysis/fit";
import { segmentCsv } from "../analysis/segments/segment-csv";
import type { Job } from "../model/job";
import type { ReadOptions } from "../model/read-options";
import { openOrigin, type Origin } from "./origin";
import { writeFileSafely } from "./write-file";

export interface RowsToSave {
  /** The node whose rows are wanted. */
  id: number;
  /** The content that the tree was fitted to. */
  origin: Origin;
  output: string;
  /** Files that the output must not replace. */
  keep: string[];
}

/** Resolves to the number of rows written. */
export async function saveRows(fit: Fit, read: ReadOptions, wanted: RowsToSave, job?: Job): Promise<number> {
  const { source, overrides } = await openOrigin(wanted.origin);
  const { csv, rows } = await segmentCsv(fit, wanted.id, source, { ...read, ...overrides }, job);
  await writeFileSafely(wanted.output, csv, wanted.keep);
  return rows();
}
