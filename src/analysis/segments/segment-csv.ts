import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import { inputsOf, usedColumns } from "../../model/saved/portable-tree";
import { foldCase } from "../../model/saved/categories";
import { csvRecord } from "../../table/csv/write-csv";
import { learnReading } from "../../table/schema/learn";
import { SchemaReader } from "../../table/schema/schema-reader";
import { openTable } from "../../table/open-table";
import type { FileRow } from "../../table/rows";
import type { Source } from "../../table/source";
import { runInSlices } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import { rowsOfNode } from "../node-rows";
import { routerOf } from "../predict/router";
import { wordSegment } from "./list-segments";

export interface SegmentCsv {
  csv: AsyncIterable<string>;
  /** Complete once `csv` has been read to its end. */
  rows(): number;
}

/** Without this mark, Excel misreads every letter outside ASCII. */
export const UTF8_MARK = "\uFEFF";

/**
 * The header and the rows that reach some leaves, with their cells as the file has them. `source` is the fitted file.
 * Rows of several leaves get a last column with their leaf's rule.
 */
export async function segmentCsv(
  fit: Fit,
  ids: number[],
  source: Source,
  read: ReadOptions,
  job?: Job,
): Promise<SegmentCsv> {
  const { table } = fit.plan;
  const { encoding } = table.dialect!;
  const file = await openTable(source, { ...read, encoding });
  const leafOf = await (table.sampledFrom ? byRule(fit, source, read, job) : byLine(fit, ids, job));
  // Semicolons go with decimal commas, and with a spreadsheet that expects both.
  const delimiter = file.dialect.delimiter === ";" ? ";" : ",";
  const ending = (added: string): string => (ids.length > 1 ? `${delimiter}${csvRecord([added])}\n` : "\n");
  const endings = new Map(ids.map((id) => [id, ending(wordSegment(fit.tree, id))]));
  let count = 0;

  async function* csv(): AsyncGenerator<string> {
    yield UTF8_MARK;
    if (file.dialect.headerRow > 0) yield csvRecord(file.header, delimiter) + ending(ruleHeading(file.names));
    for await (const { rows } of file.rows({ job })) {
      let text = "";
      for (const row of rows) {
        const end = endings.get(leafOf(row));
        if (end === undefined) continue;
        text += csvRecord(row.cells, delimiter) + end;
        count++;
      }
      yield text;
    }
  }
  return { csv: csv(), rows: () => count };
}

function ruleHeading(names: string[]): string {
  const taken = new Set(names.map(foldCase));
  let heading = "segment rule";
  for (let copy = 2; taken.has(foldCase(heading)); copy++) heading = `segment rule ${copy}`;
  return heading;
}

/** Gives a row's leaf. It must be called for each row in turn. */
type LeafFinder = (row: FileRow) => number;

const NO_LEAF = -1;

async function byLine(fit: Fit, ids: number[], job?: Job): Promise<LeafFinder> {
  const { table } = fit.plan;
  const leaves = new Int32Array(table.rows).fill(NO_LEAF);
  for (const id of ids) for (const row of await runInSlices(rowsOfNode(fit, id), "Saving", job)) leaves[row] = id;
  let next = 0;
  return ({ line }) => (next < table.rows && line === table.lineOf(next) ? leaves[next++] : NO_LEAF);
}

/** The tree saw only a sample, so each of the file's rows is sent down it. */
async function byRule({ plan, tree }: Fit, source: Source, read: ReadOptions, job?: Job): Promise<LeafFinder> {
  const reading = learnReading(plan.table, read, usedColumns(tree));
  const inputs = inputsOf({ tree, reading });
  const options = { ...read, force: true, encoding: plan.table.dialect!.encoding };
  const reader = await SchemaReader.open(source, { reading, inputs, target: tree.target }, options, job);
  const route = routerOf(tree, inputs);
  return (row) => {
    const values = row.kind === "data" && reader.valuesOf(row);
    return values ? route(values, () => undefined) : NO_LEAF;
  };
}
