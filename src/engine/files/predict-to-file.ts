import { predictFile, type Predictions } from "../../analysis/predict/predict-file";
import type { Job } from "../../runtime/job";
import type { ThreadPool } from "../../runtime/thread-pool";
import type { ReadOptions } from "../../model/read-options";
import type { Ensemble } from "../../model/ensemble";
import type { PortableTree } from "../../model/saved/portable-tree";
import { openFile } from "./file-source";
import { writeFileSafely } from "./write-file";

export { predictFile } from "../../analysis/predict/predict-file";
export { predictRow, type RowPrediction } from "../../analysis/predict/predict-row";

export interface PredictPaths {
  input: string;
  output: string;
  /** Other files that the output must not replace: the tree's file and its data. */
  keep: string[];
}

/** Scores one local file into another, which appears only once it is complete. */
export async function predictToFile(
  model: PortableTree | Ensemble,
  { input, output, keep }: PredictPaths,
  options: ReadOptions,
  job?: Job,
  pool?: ThreadPool,
): Promise<ReturnType<Predictions["summary"]>> {
  const { csv, summary } = await predictFile(model, await openFile(input), options, job, { pool });
  await writeFileSafely(output, csv, [input, ...keep]);
  return summary();
}
