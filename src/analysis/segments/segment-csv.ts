import type { Job } from "../../model/job";
import type { ReadOptions } from "../../model/read-options";
import { inputsOf, usedColumns } from "../../model/saved/portable-tree";
import { findLayout } from "../../table/layout";
import { csvRecord } from "../../table/replay/csv";
import { rawRecords, type LaidOutFile, type RawRecord } from "../../table/replay/raw-records";
import { learnReading } from "../../table/replay/learn";
import { Replay } from "../../table/replay/replay";
import { isFilled } from "../../table/records";
import type { Source } from "../../table/source";
import { readText } from "../../table/text";
import { runInSlices } from "../../tree/steps";
import type { Fit } from "../fit";
import { rowsOfNode } from "../node-rows";
import { routerOf } from "../predict/router";

export interface SegmentCsv {
  csv: AsyncIterable<string>;
  /** Complete once `csv` has been read to its end. */
  rows(): number;
}

/** The header and the rows that reach a leaf, with their cells as the file has them. `source` is the fitted file. */
export async function segmentCsv(
  fit: Fit,
  id: number,
  source: Source,
  read: ReadOptions,
  job?: Job,
): Promise<SegmentCsv> {
  const { table } = fit.plan;
  const { encoding } = table.dialect!;
  const file: LaidOutFile = { source, encoding, layout: await findLayout(readText(source, encoding), read) };
  const isMember = await (table.sampledFrom ? byRule(fit, id, file, read, job) : byLine(fit, id, job));
  let count = 0;

  async function* csv(): AsyncGenerator<string> {
    if (file.layout.headerRow > 0) yield `${csvRecord(file.layout.header)}\n`;
    for await (const records of rawRecords(file, job)) {
      let text = "";
      for (const record of records) {
        if (!isMember(record)) continue;
        text += `${csvRecord(record.cells)}\n`;
        count++;
      }
      yield text;
    }
  }
  return { csv: csv(), rows: () => count };
}

/** Asked of each record in turn. */
type Membership = (record: RawRecord) => boolean;

async function byLine(fit: Fit, id: number, job?: Job): Promise<Membership> {
  const members = await runInSlices(rowsOfNode(fit, id), "Saving", job);
  let next = 0;
  return ({ line }) => {
    const isNext = next < members.length && line === fit.plan.table.lineOf(members[next]);
    if (isNext) next++;
    return isNext;
  };
}

/** The tree saw only a sample, so each of the file's rows is sent down it. */
async function byRule(
  { plan, tree }: Fit,
  id: number,
  file: LaidOutFile,
  read: ReadOptions,
  job?: Job,
): Promise<Membership> {
  const reading = learnReading(plan.table, read, usedColumns(tree));
  const inputs = inputsOf({ tree, reading });
  const options = { ...read, encoding: file.encoding };
  const replay = await Replay.open(file.source, { reading, inputs, target: tree.target }, options, job);
  const route = routerOf(tree, inputs);
  return (record) => {
    const values = record.cells.some(isFilled) && replay.valuesOf(record);
    return Boolean(values && route(values, () => undefined) === id);
  };
}
