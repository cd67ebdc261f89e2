import { Command, InvalidArgumentError } from "commander";
import { memberTree, readModelFile } from "../engine/files/model-file";
import { writeFileSafely } from "../engine/files/write-file";
import { EXPORT_FORMATS, exportTexts, type ExportOptions, type FormatName } from "../export/formats";
import { DIALECTS } from "../export/sql/dialects";
import { tableNameOf } from "../export/table-name";
import { formatOption, printAll, printNotes } from "./output";
import { addPictureOptions } from "./picture-options";
import { percentOption } from "./scoring-options";
import { SCORERS } from "../export/scorers";
import type { Ensemble } from "../model/ensemble";
import type { PortableTree } from "../model/saved/portable-tree";
import { InputError } from "../protocol/errors";
import { inPieces } from "../runtime/text-pieces";
import { wordEnsembleExport } from "../wording/ensemble";
import { countOf } from "../wording/format";

interface ExportFlags extends ExportOptions {
  format: FormatName;
  output?: string;
  tree?: number;
}

export function exportCommand(): Command {
  const command = new Command("export")
    .description("print a saved tree as rules, a picture, a page, SQL or code")
    .argument("<model>", "a tree saved with fit --save, or a model saved by scikit-learn, XGBoost, LightGBM or Spark")
    .addOption(formatOption(...Object.keys(EXPORT_FORMATS)))
    .option("--tree <number>", "for a model of many trees: which one, from 0", parseTreeNumber)
    .option("--dialect <name>", `for SQL: ${Object.keys(DIALECTS).join(", ")}; sqlite unless given`)
    .option("--table <name>", "for SQL: the table to score, such as sales.customers; the data file's name unless given")
    .addOption(percentOption())
    .option("--output <file>", "write to this file instead of standard output");
  return addPictureOptions(command).action(exportTree);
}

async function exportTree(
  path: string,
  { format, tree, output, dialect, table, percent, whole, direction }: ExportFlags,
): Promise<void> {
  const { model, keep } = await readModelFile(path);
  if (tree && !("members" in model)) throw new InputError(`${path} holds one tree. Leave out --tree.`);
  const portable = "members" in model ? chooseMember(model, tree, format) : model;
  const options = {
    whole,
    direction,
    dialect,
    percent,
    table: table ?? tableNameOf("data" in model ? model.data.path : path),
  };
  const texts = await exportTexts(format, portable, options);
  if (output === undefined) await printAll(texts);
  else await writeFileSafely(output, inPieces(texts), keep);
}

function chooseMember(model: Ensemble, index: number | undefined, format: FormatName): PortableTree {
  const count = model.members.length;
  if (index === undefined && model.kind !== "tree" && SCORERS.includes(format))
    throw new InputError(`${wordEnsembleExport(count)} Score a file with predict, or export one tree with --tree.`);
  const member = memberTree(model, index ?? 0);
  const first = {
    kind: "model",
    message: `This is the first of ${countOf(count, "tree")}. Choose another with --tree.`,
  };
  printNotes([...(index === undefined && count > 1 ? [first] : []), ...member.tree.notes]);
  return member;
}

function parseTreeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Give a whole number, from 0.");
  return Number(text);
}
