import { pipeline } from "node:stream/promises";
import { Command } from "commander";
import { openFile } from "../engine/file-source";
import { predictFile, predictToFile } from "../engine/predict";
import { dataPathOf, readTreeFile } from "../engine/tree-file";
import { InputError } from "../model/input-error";
import type { ReadNote } from "../model/remedy";
import { printNotes } from "./output";
import { addReadOptions, readOptionsFrom, withFlags, type ReadFlags } from "./read-options";

/** The tree file decides types and missing values, and every row is scored. */
const FIXED_AT_FIT = ["type", "missing", "sample"] as const;

export function predictCommand(): Command {
  const command = new Command("predict")
    .description("score a table with a saved tree, and print it as CSV")
    .argument("<model>", "a tree saved with fit --save")
    .argument("<file>", "a CSV or TSV file with the columns that the tree asks about")
    .option("--output <file>", "write to this file instead of standard output");
  for (const option of addReadOptions(command).options)
    if (FIXED_AT_FIT.some((name) => name === option.name())) option.hideHelp();
  return command.action(predict);
}

async function predict(model: string, file: string, flags: ReadFlags & { output?: string }): Promise<void> {
  const fixed = FIXED_AT_FIT.find((name) => flags[name] !== undefined);
  if (fixed) throw new InputError(`--${fixed} applies when a tree is fitted, not when it predicts. Leave it out.`);
  const options = readOptionsFrom(flags);
  const saved = await readTreeFile(model);
  if (flags.output !== undefined) {
    const paths = { input: file, output: flags.output, keep: [model, dataPathOf(saved, model)] };
    return report(await predictToFile(saved, paths, options));
  }
  const { csv, summary } = await predictFile(saved, await openFile(file), options);
  await pipeline(csv, process.stdout, { end: false });
  report(summary());
}

function report({ notes }: { notes: ReadNote[] }): void {
  printNotes(notes.map((note) => ({ ...note, message: withFlags(note) })));
}
