import { countOf } from "../../wording/format";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import { inputsOf, type Input, type PortableTree } from "../../model/saved/portable-tree";
import { answerOf } from "../../wording/answer";
import { foldCase } from "../../model/saved/reading";
import { classShares, type Tree } from "../../model/tree";
import { quoted } from "../../table/columns/category-column";
import { csvRecord, csvRecordsOf } from "../../table/csv/write-csv";
import { countOccurrence, SchemaReader, type Occurrences } from "../../table/schema/schema-reader";
import type { TableFile } from "../../table/table-file";
import type { Source } from "../../table/source";
import { routerOf } from "./router";

export interface Predictions {
  /** The input's cells, then the prediction, each class's probability and the leaf, as pieces of CSV text. */
  csv: AsyncIterable<string>;
  /** Complete once `csv` has been read to its end. */
  summary(): { rows: number; notes: ReadNote[] };
}

/** Scores a file of any size. A file that lacks a column is refused here, before any output. */
export async function predictFile(
  portable: PortableTree,
  source: Source,
  options: ReadOptions,
  job?: Job,
): Promise<Predictions> {
  const { tree, reading } = portable;
  const inputs = inputsOf(portable);
  const reader = await SchemaReader.open(source, { reading, inputs, target: tree.target }, options, job);
  const route = routerOf(tree, inputs);
  const added = ["prediction", ...(tree.classes ?? []).map((name) => `probability ${name}`), "leaf"];
  const notes: ReadNote[] = [];
  const headings = [...inputHeadings(reader.file, added, notes), ...added];
  const unseen = new Map<Input, Occurrences>();
  let rows = 0;

  async function* csv(): AsyncGenerator<string> {
    yield `${csvRecord(headings)}\n`;
    const write = csvRecordsOf(reader.file.header.length);
    const endings = new Array<string | undefined>(tree.nodes.length);
    const countedLines = inputs.map(() => 0);
    for await (const batch of reader.file.rows({ job, withText: true })) {
      let text = "";
      for (const row of batch.rows) {
        const values = reader.valuesOf(row);
        if (!values) {
          text += `${csvRecord(row.cells)}${",".repeat(added.length)}\n`;
          continue;
        }
        const leaf = route(values, (input) => {
          if (countedLines[input] !== row.line)
            countOccurrence(unseen, inputs[input], row.line, values[input] as string);
          countedLines[input] = row.line;
        });
        text += write(row.cells, row.text) + (endings[leaf] ??= `,${csvRecord(leafCells(tree, leaf))}\n`);
        rows++;
      }
      yield text;
    }
  }
  return {
    csv: csv(),
    summary: () => ({ rows, notes: [...notes, ...reader.notes(), ...[...unseen].map(unseenNote)] }),
  };
}

function leafCells(tree: Tree, leaf: number): string[] {
  const node = tree.nodes[leaf];
  return [answerOf(node, tree), ...classShares(node), leaf].map(String);
}

/** The added columns always have the same names, so an input column that has one of them is renamed. */
function inputHeadings({ header, names, dialect }: TableFile, added: string[], notes: ReadNote[]): string[] {
  const ours = new Set(added.map(foldCase));
  const taken = new Set(names.map(foldCase));
  return (dialect.headerRow === 0 ? names : header).map((name) => {
    if (!ours.has(foldCase(name))) return name;
    let renamed = `${name} (input)`;
    for (let copy = 2; taken.has(foldCase(renamed)); copy++) renamed = `${name} (input ${copy})`;
    taken.add(foldCase(renamed));
    notes.push({ kind: "renamed", column: name, message: `The file's own "${name}" is kept as "${renamed}".` });
    return renamed;
  });
}

function unseenNote([{ name, levels }, { count, line, text }]: [Input, Occurrences]): ReadNote {
  const alike = levels.find((level) => level !== text && foldCase(level) === foldCase(text));
  const message =
    `In "${name}", ${countOf(count, "row has", "rows have")} an unseen category, starting with ${quoted(text)} on ` +
    `line ${line}. A split sends categories that it never met down its largest branch.` +
    (alike === undefined ? "" : ` If ${quoted(alike)} is meant, spell it with the same letter case.`);
  return { kind: "unseen", column: name, message };
}
