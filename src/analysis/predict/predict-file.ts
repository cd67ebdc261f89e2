import type { Job } from "../../runtime/job";
import type { ReadError, ReadNote } from "../../protocol/remedy";
import { foldCase } from "../../model/saved/categories";
import type { Ensemble } from "../../model/ensemble";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { ScoringOptions } from "../../model/saved/reading";
import { LEAST_PARALLEL_BYTES, type ParallelOptions } from "../../table/csv/parts";
import { csvRecord } from "../../table/csv/write-csv";
import { SchemaReader } from "../../table/schema/schema-reader";
import type { TableFile } from "../../table/table-file";
import type { Source } from "../../table/source";
import { scorerFor } from "../ensemble/model-scorer";
import { RowScorer } from "./row-scorer";
import { partScoring } from "./score-parts";
import { treeScorer } from "./scorer";
import { UnseenCategories } from "./unseen-categories";

/** This many rows are tried before any is written. */
const TRIAL_ROWS = 2000;
/** Giving each thread a node of a tree takes about as long as scoring this much of a file. */
const BYTES_PER_NODE = 500;

export interface Predictions {
  /** The input's cells, then the prediction, each class's probability and a single tree's leaf, as pieces of CSV, in text or UTF-8. */
  csv: AsyncIterable<string | Uint8Array>;
  /** Complete once `csv` has been read to its end. */
  summary(): { rows: number; notes: ReadNote[] };
}

/**
 * Scores a file of any size. A file that lacks a column, or in which most of one is unreadable or unseen, is refused
 * here, before any output. If that shows only after the first rows, `csv` throws instead.
 */
export async function predictFile(
  model: PortableTree | Ensemble,
  source: Source,
  options: ScoringOptions,
  job?: Job,
  { pool, partBytes }: ParallelOptions = {},
): Promise<Predictions> {
  const scorer = "members" in model ? await scorerFor(model, source, options) : treeScorer(model);
  const { inputs, router, added, unseenWay, notes } = scorer;
  const reader = await SchemaReader.open(source, scorer, options, job);
  const trialFault = options.force
    ? undefined
    : await tryRows(reader.restarted(), new UnseenCategories(router, inputs, unseenWay), job);
  if (trialFault) throw trialFault;

  const headings = [...inputHeadings(reader.file, added, notes), ...added];
  const { file, positions, sample } = reader;
  const rowScorer = new RowScorer(scorer, reader, file.header.length, options.verbatim);
  const nodeCount = "tree" in model ? model.tree.nodeCount : 0;
  const isLarge = source.size >= (partBytes ?? LEAST_PARALLEL_BYTES + BYTES_PER_NODE * nodeCount);
  // In a table of one column, whether a blank line is a row depends on all that follows it.
  const parts = pool && isLarge && file.header.length > 1 ? file.inParts?.() : undefined;

  async function* csv(): AsyncGenerator<string | Uint8Array> {
    yield `${csvRecord(headings, ",", rowScorer.guard)}\n`;
    if (parts) {
      const setup = { format: parts.format, model: scorer.model, options, positions, sample };
      for await (const { value, linesBefore } of parts.results(partScoring, setup, { pool: pool!, partBytes, job })) {
        rowScorer.add(value.counts, linesBefore);
        yield value.bytes;
      }
    }
    const pass = { job, withText: true };
    for await (const { rows } of parts?.rest(pass) ?? file.rows(pass)) yield rowScorer.textOf(rows);
    if (rowScorer.fault && !options.force) throw rowScorer.fault;
  }
  return {
    csv: csv(),
    summary: () => ({ rows: rowScorer.rows, notes: [...notes, ...reader.notes(), ...rowScorer.notes()] }),
  };
}

/** Reads on for as long as the file seems at fault, since a sorted file may only begin with unusual rows. */
async function tryRows(reader: SchemaReader, unseen: UnseenCategories, job?: Job): Promise<ReadError | undefined> {
  let rows = 0;
  for await (const batch of reader.file.rows({ job, stage: "Checking" })) {
    for (const row of batch.rows) {
      const values = reader.valuesOf(row);
      if (values) unseen.route(values, row.line);
      if (++rows % TRIAL_ROWS === 0 && !(reader.fault ?? unseen.fault)) return undefined;
    }
  }
  return reader.fault ?? unseen.fault;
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
