import type { Fit } from "../../analysis/fit/fit";
import { sortSegments } from "../../analysis/segments/list-segments";
import { segmentCsv } from "../../analysis/segments/segment-csv";
import { segmentsAsCsv } from "../../analysis/segments/segment-table";
import { readTestSet } from "../../analysis/test-set/read-test-set";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import type { Recipe } from "../../model/recipe";
import type { SegmentsView } from "../../protocol/segments";
import { runInSlices } from "../../runtime/steps";
import type { Delivery, Destination, Origin, Storage, TestOrigin } from "./storage";

export interface Saved extends Delivery {
  /** Of the rows or segments written. */
  count: number;
}

export interface RowsToSave {
  to: Destination;
  /** The leaves whose rows are wanted. */
  ids: number[];
  /** The content that the tree was fitted to. */
  origin: Origin;
}

export interface TableToSave {
  to: Destination;
  view: SegmentsView;
  test?: TestOrigin;
}

export async function saveRows(
  storage: Storage,
  fit: Fit,
  read: ReadOptions,
  wanted: RowsToSave,
  job?: Job,
): Promise<Saved> {
  const { source, overrides } = await storage.open(wanted.origin);
  const { csv, rows } = await segmentCsv(fit, wanted.ids, source, { ...read, ...overrides }, job);
  return { ...(await storage.deliver(csv, wanted.to)), count: rows() };
}

export async function saveTable(
  storage: Storage,
  fit: Fit,
  recipe: Recipe,
  wanted: TableToSave,
  job?: Job,
): Promise<Saved> {
  const test = wanted.test && (await readTestSet(storage.testFile(wanted.test), fit, recipe, job));
  const segments = await runInSlices(sortSegments(fit, recipe, wanted.view, test), "Saving", job);
  const csv = segmentsAsCsv(segments, fit.tree, job);
  return { ...(await storage.deliver(csv, wanted.to)), count: segments.leaves.length };
}
