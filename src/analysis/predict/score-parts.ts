import type { ScoringOptions } from "../../model/saved/reading";
import type { TaskKind } from "../../runtime/thread-pool";
import { readPart, type Part, type PartFormat, type ReadPart } from "../../table/csv/parts";
import { concatenate } from "../../table/csv/text";
import { chooseReaders, type CellSample } from "../../table/schema/choose-readers";
import { RowValues } from "../../table/schema/row-values";
import { modelScorer } from "../ensemble/model-scorer";
import { RowScorer, type ScoringCounts } from "./row-scorer";
import { treeScorer, type TableScorer } from "./scorer";

interface Setup {
  format: PartFormat;
  model: TableScorer["model"];
  options: ScoringOptions;
  /** Where each input is, and the cells that decide how it is read. */
  positions: number[];
  sample: CellSample;
}

export const partScoring: TaskKind<Setup, Part, ReadPart<{ bytes: Uint8Array; counts: ScoringCounts }>> = {
  name: "score",
  prepare({ format, model, options, positions, sample }) {
    const scorer = "members" in model ? modelScorer(model) : treeScorer(model);
    const readers = chooseReaders(scorer.inputs, sample, options, []);
    const encoder = new TextEncoder();
    const endings = new Map<number, string>();
    return (part) =>
      readPart(part, format, true, async (batches) => {
        const reader = new RowValues(positions, scorer.inputs, readers, options);
        const rowScorer = new RowScorer(scorer, reader, format.layout.header.length, options.verbatim, endings);
        // As bytes, a batch's many small strings can be freed while that is cheap.
        const pieces: Uint8Array[] = [];
        for await (const { rows } of batches) pieces.push(encoder.encode(rowScorer.textOf(rows)));
        return { bytes: concatenate(...pieces), counts: rowScorer.counts };
      });
  },
};
