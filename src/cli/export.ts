import { Command } from "commander";
import { dataPathOf, readTreeFile } from "../engine/files/tree-file";
import { writeFileSafely } from "../engine/files/write-file";
import { EXPORT_FORMATS, type ExportOptions, type FormatName } from "../export/formats";
import { DIALECTS } from "../export/sql/dialects";
import { tableNameOf } from "../export/table-name";
import { formatOption, print } from "./output";
import { addPictureOptions } from "./picture-options";
import { percentOption } from "./scoring-options";

interface ExportFlags extends ExportOptions {
  format: FormatName;
  output?: string;
}

export function exportCommand(): Command {
  const command = new Command("export")
    .description("print a saved tree as rules, a picture, a page, SQL or code")
    .argument("<model>", "a tree saved with fit --save")
    .addOption(formatOption(...Object.keys(EXPORT_FORMATS)))
    .option("--dialect <name>", `for SQL: ${Object.keys(DIALECTS).join(", ")}; sqlite unless given`)
    .option("--table <name>", "for SQL: the table to score, such as sales.customers; the data file's name unless given")
    .addOption(percentOption())
    .option("--output <file>", "write to this file instead of standard output");
  return addPictureOptions(command).action(exportTree);
}

async function exportTree(
  model: string,
  { format, output, dialect, table, percent, whole, direction }: ExportFlags,
): Promise<void> {
  const saved = await readTreeFile(model);
  const options = { whole, direction, dialect, percent, table: table ?? tableNameOf(saved.data.path) };
  const text = await EXPORT_FORMATS[format](saved, options);
  if (output === undefined) print(text);
  else await writeFileSafely(output, text, [model, dataPathOf(saved, model)]);
}
