import { Command } from "commander";
import type { Tree } from "../model/tree";
import { load } from "./load";
import { formatOption, print, printNotes } from "./output";
import { addRecipeOptions, recipeFrom, type RecipeFlags } from "./recipe-options";

/** Imported on use, since starting Mermaid costs more than fitting a small table. */
const FORMATS: Record<string, (tree: Tree) => Promise<string>> = {
  text: async (tree) => (await import("../export/text")).toText(tree),
  json: async (tree) => JSON.stringify(tree),
  mermaid: async (tree) => (await import("../export/mermaid")).toMermaid(tree),
  svg: async (tree) => (await import("../export/svg")).toSvg(tree),
};

export function fitCommand(): Command {
  return addRecipeOptions(new Command("fit").description("fit a tree and print it"))
    .addOption(formatOption(...Object.keys(FORMATS)))
    .option("--timings", "end standard error with the milliseconds spent reading and fitting")
    .action(fit);
}

async function fit(file: string, flags: RecipeFlags & { format: string; timings?: boolean }): Promise<void> {
  const recipe = recipeFrom(flags);
  const started = performance.now();
  const { engine } = await load(file, flags);
  const read = performance.now();
  const tree = await engine.fit(recipe);
  const fitted = performance.now();
  printNotes(tree.notes);
  print(await FORMATS[flags.format](tree));
  if (flags.timings)
    console.error(JSON.stringify({ readMs: Math.round(read - started), fitMs: Math.round(fitted - read) }));
}
