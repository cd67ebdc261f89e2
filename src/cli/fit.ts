import { stat } from "node:fs/promises";
import { Command } from "commander";
import { checkTreeFileReplaceable, describeData, writeTreeFile } from "../engine/tree-file";
import { EXPORT_FORMATS } from "../export/formats";
import { InputError } from "../model/input-error";
import { usedColumns } from "../model/saved/portable-tree";
import type { SavedTree } from "../model/saved/saved-tree";
import { load } from "./load";
import { formatOption, print, printNotes } from "./output";
import { readOptionsFrom } from "./read-options";
import { addRecipeOptions, recipeFrom, type RecipeFlags } from "./recipe-options";

const FORMATS = ["text", "json", "mermaid", "svg"] as const;

type FitFlags = RecipeFlags & { format: (typeof FORMATS)[number]; save?: string; timings?: boolean };

export function fitCommand(): Command {
  return addRecipeOptions(new Command("fit").description("fit a tree and print it"))
    .addOption(formatOption(...FORMATS))
    .option("--save <model>", "also save the tree, as NAME.tree.json, for predict and export")
    .option("--timings", "end standard error with the milliseconds spent reading and fitting")
    .action(fit);
}

async function fit(file: string, flags: FitFlags): Promise<void> {
  const { format, save } = flags;
  const options = readOptionsFrom(flags);
  const recipe = { ...recipeFrom(flags), ...(Object.keys(options).length > 0 && { read: options }) };
  const data = save === undefined ? undefined : await prepareToSave(file, save);
  const started = performance.now();
  const { engine } = await load(file, flags);
  const read = performance.now();
  const tree = await engine.fit(recipe);
  const fitted = performance.now();
  const reading = await engine.query(recipe, "reading", { columns: usedColumns(tree) });
  if (data) await writeTreeFile(save!, { data, recipe, reading, tree });
  printNotes(tree.notes);
  print(format === "json" ? JSON.stringify(tree) : await EXPORT_FORMATS[format].write({ tree, reading }, {}));
  if (flags.timings)
    console.error(JSON.stringify({ readMs: Math.round(read - started), fitMs: Math.round(fitted - read) }));
}

/** Refuses before the fit, which may be long. */
async function prepareToSave(file: string, model: string): Promise<SavedTree["data"]> {
  const stats = await stat(file).catch(() => undefined);
  if (stats?.isFile() === false)
    throw new InputError(`A saved tree names its data, but ${file} is not an ordinary file. Put the data in one.`);
  await checkTreeFileReplaceable(model, file);
  return describeData(file, model);
}
