import type { Job } from "../../model/job";
import type { ReadOptions } from "../../model/read-options";
import { findLayout } from "../../table/layout";
import { csvRecord } from "../../table/replay/csv";
import { rawRecords, type LaidOutFile, type RawRecord } from "../../table/replay/raw-records";
import type { Source } from "../../table/source";
import { readText } from "../../table/text";
import { runInSlices } from "../../tree/steps";
import type { Fit } from "../fit";
import { rowsOfNode } from "../node-rows";

export interface SegmentCsv {
  csv: AsyncIterable<string>;
  /** Complete once `csv` has been read to its end. */
  rows(): number;
}

/** The header and the rows that reach a node, with their cells as the file has them. `source` is the fitted file. */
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
  const members = await runInSlices(rowsOfNode(fit, id), "Saving", job);
  let count = 0;
  const isMember = ({ line }: RawRecord): boolean => count < members.length && line === table.lineOf(members[count]);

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
