import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import { inputsOf, usedColumns } from "../../model/saved/portable-tree";
import { foldCase } from "../../model/saved/reading";
import { findLayout } from "../../table/csv/csv-layout";
import { csvRecord } from "../../table/csv/write-csv";
import { rawRecords, type LaidOutFile, type RawRecord } from "../../table/csv/raw-records";
import { learnReading } from "../../table/schema/learn";
import { Replay } from "../../table/schema/schema-reader";
import { isFilled } from "../../table/csv/records";
import type { Source } from "../../table/source";
import { readText } from "../../table/csv/text";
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
  const layout = await findLayout(readText(source, encoding), read);
  const file: LaidOutFile = { source, encoding, layout };
  const leafOf = await (table.sampledFrom ? byRule(fit, file, read, job) : byLine(fit, ids, job));
  // Semicolons go with decimal commas, and with a spreadsheet that expects both.
  const delimiter = layout.delimiter === ";" ? ";" : ",";
  const ending = (added: string): string => (ids.length > 1 ? `${delimiter}${csvRecord([added])}\n` : "\n");
  const endings = new Map(ids.map((id) => [id, ending(wordSegment(fit.tree, id))]));
  let count = 0;

  async function* csv(): AsyncGenerator<string> {
    yield UTF8_MARK;
    if (layout.headerRow > 0) yield csvRecord(layout.header, delimiter) + ending(ruleHeading(layout.names));
    for await (const records of rawRecords(file, job)) {
      let text = "";
      for (const record of records) {
        const end = endings.get(leafOf(record));
        if (end === undefined) continue;
        text += csvRecord(record.cells, delimiter) + end;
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

/** Asked of each record in turn. */
type LeafFinder = (record: RawRecord) => number;

const NO_LEAF = -1;

async function byLine(fit: Fit, ids: number[], job?: Job): Promise<LeafFinder> {
  const { table } = fit.plan;
  const leaves = new Int32Array(table.rows).fill(NO_LEAF);
  for (const id of ids) for (const row of await runInSlices(rowsOfNode(fit, id), "Saving", job)) leaves[row] = id;
  let next = 0;
  return ({ line }) => (next < table.rows && line === table.lineOf(next) ? leaves[next++] : NO_LEAF);
}

/** The tree saw only a sample, so each of the file's rows is sent down it. */
async function byRule({ plan, tree }: Fit, file: LaidOutFile, read: ReadOptions, job?: Job): Promise<LeafFinder> {
  const reading = learnReading(plan.table, read, usedColumns(tree));
  const inputs = inputsOf({ tree, reading });
  const options = { ...read, encoding: file.encoding };
  const replay = await Replay.open(file.source, { reading, inputs, target: tree.target }, options, job);
  const route = routerOf(tree, inputs);
  return (record) => {
    const values = record.cells.some(isFilled) && replay.valuesOf(record);
    return values ? route(values, () => undefined) : NO_LEAF;
  };
}
