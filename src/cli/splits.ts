import { Command } from "commander";
import type { ColumnInfo } from "../model/column";
import { formatScore } from "../wording/format";
import type { CutList } from "../protocol/inspection";
import { wordCut } from "../wording/tree";
import { jsonTexts, withLineEnds } from "../runtime/text-pieces";
import { load } from "./load";
import { columnLines, formatOption, printAll, printNotes } from "./output";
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
  await printAll(flags.format === "json" ? jsonTexts(cuts) : withLineEnds(textLines(cuts, column)));
}

function* textLines({ column, impurity, candidates }: CutList, info?: ColumnInfo): Generator<string> {
  yield `Impurity at the root: ${formatScore(impurity)}`;
  let best = -Infinity;
  for (const { gain } of candidates) best = Math.max(best, gain);
  if (best === -Infinity) return yield `No cut of "${column}" can split these rows.`;
  const figures = ["Weighted child impurity", "Gain"];
  const rows = function* (): Generator<string[]> {
    for (const cut of candidates) {
      const mark = best - cut.gain <= ROUNDING * Math.abs(best) ? "best" : "";
      yield [wordCut(cut, info, LEVEL_LIMIT), formatScore(cut.weightedChildImpurity), formatScore(cut.gain), mark];
    }
  };
  yield "";
  yield* columnLines(["Cut", ...figures, ""], rows(), figures);
}
