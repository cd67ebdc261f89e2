import { fstatSync } from "node:fs";
import { pipeline } from "node:stream/promises";
import { Command } from "commander";
import { openFile } from "../engine/files/file-source";
import { predictFile, predictToFile } from "../engine/files/predict-to-file";
import { readModelFile } from "../engine/files/model-file";
import { parseList } from "../wording/list";
import type { ScoringOptions } from "../model/saved/reading";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import { threadPoolOf } from "../runtime/node-thread-pool";
import type { ReadNote } from "../protocol/remedy";
import { hideOptions, printNotes } from "./output";
import { withProgress } from "./progress";
import { addReadOptions, readOptionsFrom, threadsOption, withFlags, type ReadFlags } from "./read-options";
import { percentOption, rethrowWithFlags } from "./scoring-options";

/** The tree file decides types and missing values, and every row is scored. */
const FIXED_AT_FIT = ["type", "missing", "sample", "order", "date-pattern"] as const;

export function predictCommand(): Command {
  const command = new Command("predict")
    .description("score a table with a saved tree or another library's model, and print it as CSV")
    .argument("<model>", "a tree saved with fit --save, or a model saved by scikit-learn, XGBoost, LightGBM or Spark")
    .argument("<file>", "a table with the columns that the tree asks about, or - for standard input")
    .option("--output <file>", "write to this file instead of standard output")
    .option("--verbatim", "write every cell as it is, even one that a spreadsheet would run as a formula")
    .option("--force", "go on even if most of a column is unreadable or unseen, or it is in another unit")
    .option(
      "--features <list>",
      "for another library's model: the file's columns that it takes, in its order",
      parseList,
    )
    .option(
      "--transformed",
      "for a model that follows a pipeline's other steps: the file has the columns that they give",
    )
    .addOption(percentOption())
    .addOption(threadsOption());
  hideOptions(addReadOptions(command), FIXED_AT_FIT);
  return command.action((model, file, flags) => predict(model, file, flags).catch(rethrowWithFlags()));
}

interface PredictFlags
  extends ReadFlags, Pick<ScoringOptions, "percent" | "force" | "verbatim" | "features" | "transformed"> {
  output?: string;
}

async function predict(model: string, file: string, flags: PredictFlags): Promise<void> {
  const fixed = FIXED_AT_FIT.find((name) => flags[name === "date-pattern" ? "datePattern" : name] !== undefined);
  if (fixed) throw new InputError(`--${fixed} applies when a tree is fitted, not when it predicts. Leave it out.`);
  const { percent, force, verbatim, features, transformed } = flags;
  const options = { ...readOptionsFrom(flags), percent, force, verbatim, features, transformed };
  const { model: saved, keep } = await readModelFile(model);
  const pool = threadPoolOf(flags.threads);
  if (flags.output !== undefined) {
    const paths = { input: file, output: flags.output, keep };
    return report(await withProgress((job) => predictToFile(saved, paths, options, job, pool)));
  }
  const source = await openFile(file);
  const printRows = async (job?: Job): Promise<{ notes: ReadNote[] }> => {
    const { csv, summary } = await predictFile(saved, source, options, job, { pool });
    await pipeline(csv, process.stdout, { end: false });
    return summary();
  };
  // Progress would be mixed with rows that reach the terminal, directly or through a pager.
  report(await (fstatSync(process.stdout.fd).isFile() ? withProgress(printRows) : printRows()));
}

function report({ notes }: { notes: ReadNote[] }): void {
  printNotes(notes.map((note) => ({ ...note, message: withFlags(note) })));
}
