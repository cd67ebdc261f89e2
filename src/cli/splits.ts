import { Command } from "commander";
import type { ColumnInfo } from "../model/column";
import { formatScore } from "../wording/format";
import type { CutList } from "../protocol/inspection";
import { wordCut } from "../wording/tree";
import { load } from "./load";
import { formatOption, print, printNotes, toColumns } from "./output";
import { withProgress } from "./progress";
import { addRecipeOptions, recipeFrom, type RecipeFlags } from "./recipe-options";

const LEVEL_LIMIT = 12;
const ROUNDING = 1e-11;

export function splitsCommand(): Command {
  const command = new Command("splits")
    .description("score every cut of one column at the root")
    .optionsGroup("What to score:")
    .requiredOption("--column <column>", "the column to cut (required)")
    .addOption(formatOption("text", "json"));
  return addRecipeOptions(command).action(splits);
}

async function splits(file: string, flags: RecipeFlags & { column: string; format: string }): Promise<void> {
  const recipe = recipeFrom(flags);
  const { engine, table } = await load(file, flags);
  // A column that is asked for by name is wanted even if it looks like an identifier.
  if (flags.column !== recipe.target) recipe.include = [...(recipe.include ?? []), flags.column];
  const { notes, ...cuts } = await withProgress((job) =>
    engine.query(recipe, "rootCuts", { column: flags.column }, job),
  );
  printNotes(notes);
  if (!cuts.exhaustive)
    console.error(`note: "${cuts.column}" has too many categories to try every grouping. These are the best tried.`);
  const column = table.columns.find(({ name }) => name === cuts.column);
  print(flags.format === "json" ? JSON.stringify(cuts) : toText(cuts, column));
}

function toText({ column, impurity, candidates }: CutList, info?: ColumnInfo): string {
  const heading = `Impurity at the root: ${formatScore(impurity)}\n`;
  if (candidates.length === 0) return `${heading}No cut of "${column}" can split these rows.`;
  const best = candidates.reduce((most, { gain }) => Math.max(most, gain), -Infinity);
  const figures = ["Weighted child impurity", "Gain"];
  const rows = candidates.map((cut) => {
    const mark = best - cut.gain <= ROUNDING * Math.abs(best) ? "best" : "";
    return [wordCut(cut, info, LEVEL_LIMIT), formatScore(cut.weightedChildImpurity), formatScore(cut.gain), mark];
  });
  return `${heading}\n${toColumns(["Cut", ...figures, ""], rows, figures)}`;
}
