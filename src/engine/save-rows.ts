import type { Fit } from "../analysis/fit";
import { sortSegments } from "../analysis/segments/list-segments";
import { segmentCsv } from "../analysis/segments/segment-csv";
import { segmentsAsCsv } from "../analysis/segments/segment-table";
import { readTestSet } from "../analysis/test-set/read-test-set";
import type { Job } from "../model/job";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import type { SegmentsView } from "../model/segments";
import { runInSlices } from "../tree/steps";
import { openOrigin, testFileAt, type Origin, type TestOrigin } from "./origin";
import { writeFileSafely } from "./write-file";

export interface Destination {
  output: string;
  /** Files that the output must not replace. */
  keep: string[];
}

export interface RowsToSave extends Destination {
  /** The leaves whose rows are wanted. */
  ids: number[];
  /** The content that the tree was fitted to. */
  origin: Origin;
}

export interface TableToSave extends Destination {
  view: SegmentsView;
  test?: TestOrigin;
}

/** Resolves to the number of rows written. */
export async function saveRows(fit: Fit, read: ReadOptions, wanted: RowsToSave, job?: Job): Promise<number> {
  const { source, overrides } = await openOrigin(wanted.origin);
  const { csv, rows } = await segmentCsv(fit, wanted.ids, source, { ...read, ...overrides }, job);
  await writeFileSafely(wanted.output, csv, wanted.keep);
  return rows();
}

/** Resolves to the number of segments written. */
export async function saveTable(fit: Fit, recipe: Recipe, wanted: TableToSave, job?: Job): Promise<number> {
  const test = wanted.test && (await readTestSet(testFileAt(wanted.test), fit, recipe, job));
  const segments = await runInSlices(sortSegments(fit, recipe, wanted.view, test), "Saving", job);
  await writeFileSafely(wanted.output, segmentsAsCsv(segments, fit.tree, job), wanted.keep);
  return segments.leaves.length;
}
