import { Command } from "commander";
import { csvRecord } from "../engine/csv-record";
import type { Tree } from "../model/tree";
import type { Segment } from "../protocol/segments";
import { formatCount } from "../wording/format";
import { wordValue } from "../wording/segments";
import { jsonTexts, withLineEnds } from "../runtime/text-pieces";
import { load } from "./load";
import { columnLines, formatOption, print, printAll, printNotes } from "./output";
import { withProgress } from "./progress";
import { addRecipeOptions, recipeFrom, type RecipeFlags } from "./recipe-options";

/** A segment as the JSON and CSV formats give it. */
interface SegmentRecord {
  leaf: number;
  rule: string;
  rows: number;
  observed: number;
  estimate: number;
  low: number;
  high: number;
}

export function segmentsCommand(): Command {
  return addRecipeOptions(new Command("segments").description("list a tree's leaves, with estimates for new rows"))
    .optionsGroup("Output:")
    .addOption(formatOption("text", "json", "csv"))
    .action(segments);
}

async function segments(file: string, flags: RecipeFlags & { format: string }): Promise<void> {
  const recipe = recipeFrom(flags);
  const { engine } = await load(file, flags);
  const tree = await withProgress((job) => engine.fit(recipe, job));
  const view = { order: "estimate", descending: true } as const;
  const { className, overall, segments } = await withProgress((job) => engine.query(recipe, "allSegments", view, job));
  const records = segments.map(recordOf);
  const { target, validation, notes } = tree;
  printNotes(notes);
  if (flags.format === "json")
    await printAll(jsonTexts({ target, class: className, segments: records, validation, notes }));
  else if (flags.format === "csv") await printAll(withLineEnds(toCsv(records)));
  else {
    const measure = className === undefined ? `Mean of ${target}` : `Rate of ${target} = ${className}`;
    print(`${measure}: ${wordValue(overall.training.value, tree)} over all rows\n\n`);
    await printAll(withLineEnds(toText(records, tree)));
  }
}

/** Every leaf of a fresh fit has rows, and so has figures. */
function recordOf({ id, rule, training, forecast }: Segment): SegmentRecord {
  const [low, high] = forecast!.interval;
  return { leaf: id, rule, rows: training.rows, observed: training.value!, estimate: forecast!.value, low, high };
}

function toCsv(records: SegmentRecord[]): string[] {
  return [Object.keys(records[0]), ...records.map((record) => Object.values(record).map(String))].map((cells) =>
    csvRecord(cells),
  );
}

function toText(records: SegmentRecord[], tree: Tree): Iterable<string> {
  const figures = ["Leaf", "Rows", "Observed", "New rows", "95% interval"];
  const rows = records.map(({ leaf, rule, rows, observed, estimate, low, high }) => [
    String(leaf),
    formatCount(rows),
    wordValue(observed, tree),
    wordValue(estimate, tree),
    `${wordValue(low, tree)} to ${wordValue(high, tree)}`,
    rule,
  ]);
  return columnLines([...figures, "Rule"], rows, figures);
}
