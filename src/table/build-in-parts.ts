import type { ReadOptions } from "../model/read-options";
import type { Cells, TaskKind } from "../runtime/thread-pool";
import { TextBuilder, ValueBuilder, type ColumnChunk } from "./columns/builders";
import { parsersFor, type CellParser, type Notation } from "./columns/cells/cell-parsers";
import type { ColumnPlan } from "./columns/column-plan";
import { readPart, type FileParts, type ParallelPass, type Part, type PartFormat, type ReadPart } from "./csv/parts";
import type { LineRuns } from "./line-index";
import { dataRows, type RowBatch } from "./rows";
import { TableBuilder } from "./table-builder";

interface Setup {
  format: PartFormat;
  options: ReadOptions;
  /** The parsers' names: the builder's own, then its alternatives'. A text column has none. */
  columns: { index: number; notation: Notation; parsers: CellParser["name"][] }[];
}

export const partReading: TaskKind<Setup, Part, ReadPart<{ columns: ColumnChunk[]; lines: LineRuns }>> = {
  name: "read",
  prepare({ format, options, columns }) {
    const parsersByColumn = columns.map(({ notation, parsers }) => {
      const known = parsers.length > 0 ? parsersFor(options, notation) : [];
      return parsers.map((name) => known.find((parser) => parser.name === name)!);
    });
    // Results are shared and then written over. Copying each through a message would keep both collectors busy.
    const sent: { start: number; arrays: Cells[] }[] = [];
    return (part) =>
      readPart(part, format, false, async (batches) => {
        const spare = sent[0]?.start < part.usedUpTo ? sent.shift()!.arrays : [];
        const plans = parsersByColumn.map(([parser, ...alternatives], position) => ({
          index: columns[position].index,
          builder: parser
            ? new ValueBuilder(parser, alternatives, spare[position] as Float64Array)
            : new TextBuilder(spare[position] as Int32Array),
        }));
        const tableBuilder = new TableBuilder(plans, undefined, true);
        await tableBuilder.addAll(dataRows(batches, format.layout.names.length));
        const arrays = plans.map(({ builder }) => (builder instanceof TextBuilder ? builder.codes : builder.values));
        sent.push({ start: part.start, arrays });
        const { rows, runs } = tableBuilder.index;
        return { columns: plans.map(({ builder }) => builder.toChunk(rows)), lines: runs };
      });
  },
};

/** Fills the builder on other threads with as many of the first rows as it can, and returns the rest. */
export async function buildInParts(
  parts: FileParts,
  tableBuilder: TableBuilder<ColumnPlan>,
  options: ReadOptions,
  pass: ParallelPass,
): Promise<AsyncIterable<RowBatch>> {
  const columns = tableBuilder.plans.map(({ index, notation, builder }) => ({
    index,
    notation,
    parsers: builder instanceof TextBuilder ? [] : [builder, ...builder.alternatives].map(({ parser }) => parser.name),
  }));
  const setup = { format: parts.format, options, columns };
  for await (const { value, linesBefore, done } of parts.results(partReading, setup, pass))
    if (!tableBuilder.addChunks(value.columns, value.lines, linesBefore, done)) break;
  return parts.rest(pass);
}
