import { Command } from "commander";
import { CRITERION_NAMES } from "../engine/criterion-names";
import type { ComparedTree, Decision } from "../protocol/comparison";
import { rankedImportances, summaryRows, wordGain, wordRank } from "../wording/comparison";
import { countOf, formatShare, oneLine } from "../wording/format";
import { InputError } from "../protocol/errors";
import { recipeOfPane } from "../wording/panes";
import { jsonTexts } from "../runtime/text-pieces";
import { load } from "./load";
import { formatOption, hideOptions, print, printAll, printNotes, toColumns } from "./output";
import { withProgress } from "./progress";
import { addRecipeOptions, parseList, recipeFrom, type RecipeFlags } from "./recipe-options";

const PRINTED_FORKS = 5;

export function compareCommand(): Command {
  const command = new Command("compare")
    .description("fit a tree with each criterion and say where they part")
    .optionsGroup("What to compare:")
    .requiredOption("--criteria <list>", `two to four of ${CRITERION_NAMES.join(", ")} (required)`, parseList)
    .addOption(formatOption("text", "json"));
  hideOptions(addRecipeOptions(command), ["criterion"]);
  return command.action(compare);
}

async function compare(file: string, flags: RecipeFlags & { criteria: string[]; format: string }): Promise<void> {
  const recipe = recipeFrom(flags);
  if (recipe.criterion) throw new InputError("compare takes no --criterion. List every criterion in --criteria.");
  const panes = flags.criteria.map((criterion) => ({ criterion: criterion.trim(), ccpAlpha: recipe.ccpAlpha }));
  const { engine } = await load(file, flags);
  const { trees, forks, forkCount, rowsChanged, findings } = await withProgress((job) =>
    engine.query(recipe, "compare", { panes }, job),
  );
  printNotes([...new Map(trees.flatMap(({ summary }) => summary.notes).map((note) => [note.message, note])).values()]);
  if (flags.format === "json") {
    const whole = [];
    for (const pane of panes) whole.push(await withProgress((job) => engine.fit(recipeOfPane(recipe, pane), job)));
    return printAll(jsonTexts({ trees: whole, rowsChanged, findings }));
  }
  const sections = [findings.join("\n"), summaryTable(trees)];
  for (const { pane, id } of forks.slice(0, PRINTED_FORKS))
    sections.push(
      decisionText(await withProgress((job) => engine.query(recipe, "decision", { panes, pane, id }, job))),
    );
  if (forkCount > PRINTED_FORKS)
    sections.push(`They also part at ${countOf(forkCount - PRINTED_FORKS, "smaller node")}.`);
  print(sections.join("\n\n"));
}

function summaryTable(trees: ComparedTree[]): string {
  const labels = trees.map(({ label }) => label);
  const importances = rankedImportances(trees.map(({ summary }) => summary)).map(({ name, shares }) => [
    `Importance of ${name}`,
    ...shares.map((share) => formatShare(share)),
  ]);
  return toColumns(["", ...labels], [...summaryRows(trees), ...importances], labels);
}

function decisionText({ rule, rows, panes, labels, choices, reason }: Decision): string {
  const lines = choices.map(({ text, chosenBy, marks }) => [
    text,
    chosenBy.map((pane) => labels[panes.indexOf(pane)]).join(", "),
    ...(marks?.map((mark) => `${wordRank(mark)}, ${wordGain(mark)}`) ?? panes.map(() => "")),
  ]);
  const table = toColumns(["Split", "Chosen by", ...labels], lines, []);
  return [oneLine(`${rule} (${countOf(rows, "row")})`), table, oneLine(reason)].join("\n");
}
