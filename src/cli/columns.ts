import { Command } from "commander";
import { countOf, formatCount } from "../wording/format";
import { load } from "./load";
import { formatOption, print, printNotes, toColumns } from "./output";
import { addReadOptions, threadsOption, type ReadFlags } from "./read-options";
import { parseNumber } from "./recipe-options";

export function columnsCommand(): Command {
  const command = new Command("columns")
    .description("list a table's columns as they were understood")
    .argument("<file>", "a CSV, TSV, Excel or Parquet file, or - for standard input")
    .addOption(formatOption("text", "json"))
    .option("--seed <n>", "decides which rows --sample draws", parseNumber);
  return addReadOptions(command).addOption(threadsOption()).action(listColumns);
}

async function listColumns(file: string, flags: ReadFlags & { format: string }): Promise<void> {
  const { engine, table } = await load(file, flags);
  const distinct = await engine.distinctCounts();
  const { rows, notes } = table;
  printNotes(notes);
  if (flags.format === "json") {
    const columns = table.columns.map(({ name, type, missing }, index) => ({
      name,
      type,
      missing,
      distinct: distinct[index],
    }));
    return print(JSON.stringify({ rows, columns, notes }));
  }
  const lines = table.columns.map(({ name, type, missing, examples }, index) => [
    name,
    type,
    formatCount(missing),
    formatCount(distinct[index]),
    examples.join(", ").replace(/^(.{59}).{2,}$/su, "$1…"),
  ]);
  print(`${countOf(rows, "row")}, ${countOf(lines.length, "column")}\n\n`);
  print(toColumns(["column", "type", "missing", "distinct", "examples"], lines, ["missing", "distinct"]));
}
