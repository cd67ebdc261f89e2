import { InvalidArgumentError, type Command } from "commander";
import Papa from "papaparse";
import { CRITERION_NAMES } from "../engine/criterion-names";
import { recipeSchema, type Recipe } from "../model/recipe";
import { parseOptions } from "../protocol/options";
import { addReadOptions, threadsOption, type ReadFlags } from "./read-options";

/** The flags are named after the recipe's fields. */
export type RecipeFlags = ReadFlags & Record<string, unknown>;

export function addRecipeOptions(command: Command): Command {
  command
    .argument("<file>", "a CSV, TSV, Excel or Parquet file, or - for standard input")
    .optionsGroup("What to predict, and from what:")
    .requiredOption("--target <column>", "the column to predict (required)")
    .option("--task <task>", "classification or regression; inferred from the target unless given")
    .option("--features <list>", "exactly these columns, even if they look like identifiers", parseList)
    .option("--include <list>", "columns to use although they would be left out", parseList)
    .option("--exclude <list>", "columns to leave out", parseList)
    .option("--weight <column>", "a column of row weights")
    .option("--class-weight <balanced>", "weigh rows so that every class counts the same")
    .option("--event <class>", "the class whose rate is shown; of two, chosen unless given")
    .option("--cost <class=n>", "the cost of missing a row of a class, 1 unless given; repeatable", parseCost)
    .option("--exposure <column>", "predict the target's rate for each unit of this column, such as years insured")
    .optionsGroup("How to split:")
    .option("--criterion <name>", `${CRITERION_NAMES.join(", ")}; chosen to suit the target unless given`)
    .option("--search <greedy|lookahead>", "lookahead takes longer to find a better tree of the same size")
    .option("--multiway", "one child per category instead of two groups")
    .option("--lambda <number>", "the newton criterion's L2 penalty; 1 unless given", parseNumber)
    .option("--max-features <n>", "let each node choose from this many columns, drawn at random", parseNumber)
    .option("--max-bins <n>", "cut numbers only at the edges of this many quantile bins", parseNumber)
    .option("--seed <n>", "decides every random draw; 0 unless given", parseNumber)
    .optionsGroup("How large to grow:")
    .option("--prune <auto|none>", "auto sizes the tree by cross-validation; none grows it as far as the limits allow")
    .option("--size-by <loss|auc>", "what validation chooses the size by; auc for a rare event unless given")
    .option("--validate <folds>", "which rows to hold out: auto, random, order, group=COLUMN or time=COLUMN")
    .option("--ccp-alpha <number>", "prune at this cost per leaf instead", parseNumber)
    .option("--max-depth <n>", "the most splits between the root and a leaf", parseNumber)
    .option("--max-leaves <n>", "the most leaves; the splits that gain most are made first", parseNumber)
    .option("--min-samples-split <n>", "the fewest rows a node needs to be split", parseNumber)
    .option("--min-samples-leaf <n>", "the fewest rows in a leaf", parseNumber)
    .option("--min-impurity-decrease <number>", "the least weighted gain a split needs", parseNumber);
  return addReadOptions(command).addOption(threadsOption());
}

export function recipeFrom(flags: RecipeFlags): Recipe {
  return parseOptions(
    recipeSchema,
    Object.fromEntries(Object.entries(flags).filter(([key]) => key in recipeSchema.entries)),
  );
}

/** What is not a number becomes NaN, which the recipe's schema refuses by the option's name. */
export function parseNumber(text: string): number {
  return text.trim() === "" ? NaN : Number(text);
}

/** The last equals sign divides the two, since a class may be called "<=50K". */
function parseCost(text: string, earlier: NonNullable<Recipe["cost"]> = []): Recipe["cost"] {
  const at = text.lastIndexOf("=");
  if (at < 1) throw new InvalidArgumentError("Write it as CLASS=N, such as Yes=5.");
  return [...earlier, { class: text.slice(0, at), cost: parseNumber(text.slice(at + 1)) }];
}

/** A list is one CSV record, so that a name with a comma in it can be quoted. */
export function parseList(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...(Papa.parse<string[]>(text, { delimiter: "," }).data[0] ?? [])];
}
