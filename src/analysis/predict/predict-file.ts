import type { Job } from "../../runtime/job";
import type { ReadError, ReadNote } from "../../protocol/remedy";
import { foldCase } from "../../model/saved/categories";
import type { Ensemble } from "../../model/ensemble";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { ScoringOptions } from "../../model/saved/reading";
import { countOf } from "../../wording/format";
import { listLevels } from "../../wording/tree";
import { quoted } from "../../table/columns/category-column";
import { csvRecord, csvRecordsOf, withoutFormula } from "../../table/csv/write-csv";
import { SchemaReader } from "../../table/schema/schema-reader";
import type { TableFile } from "../../table/table-file";
import type { Source } from "../../table/source";
import { scorerFor } from "../ensemble/model-scorer";
import { NO_LEAF, treeScorer } from "./scorer";
import { UnseenCategories } from "./unseen-categories";

/** This many rows are tried before any is written. */
const TRIAL_ROWS = 2000;
const COLUMNS_NAMED = 5;

export interface Predictions {
  /** The input's cells, then the prediction, each class's probability and a single tree's leaf, as pieces of CSV text. */
  csv: AsyncIterable<string>;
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
): Promise<Predictions> {
  const scorer = "members" in model ? await scorerFor(model, source, options) : treeScorer(model);
  const { inputs, router, added, unseenWay, notes } = scorer;
  const reader = await SchemaReader.open(source, scorer, options, job);
  const trialFault = options.force
    ? undefined
    : await tryRows(reader.restarted(), new UnseenCategories(router, inputs, unseenWay), job);
  if (trialFault) throw trialFault;

  const headings = [...inputHeadings(reader.file, added, notes), ...added];
  const unseen = new UnseenCategories(router, inputs, unseenWay);
  const guarded = { count: 0, example: "" };
  const guard = (cell: string): string => {
    const text = options.verbatim ? cell : withoutFormula(cell);
    if (text !== cell && guarded.count++ === 0) guarded.example = cell;
    return text;
  };
  let empty = [...inputs.keys()];
  let rows = 0;

  async function* csv(): AsyncGenerator<string> {
    yield `${csvRecord(headings, ",", guard)}\n`;
    const write = csvRecordsOf(reader.file.header.length, guard);
    const endings = new Map<number, string>();
    const endingOf = (cells: string[], leaf: number): string => {
      const before = guarded.count;
      const ending = `,${csvRecord(cells, ",", guard)}\n`;
      // A guarded prediction is written anew each time, so that it is counted.
      if (guarded.count === before && leaf !== NO_LEAF) endings.set(leaf, ending);
      return ending;
    };
    for await (const batch of reader.file.rows({ job, withText: true })) {
      const scored = batch.rows.filter(({ kind }) => kind !== "malformed");
      const values = batch.rows.map((row) => reader.valuesOf(row)).filter((each) => each !== undefined);
      const leaves = values.map((each, at) => unseen.route(each, scored[at].line));
      empty = empty.filter((input) => values.every((each) => each[input] === null));
      const cellsAt = scorer.score(values, leaves);
      let [text, at] = ["", 0];
      for (const row of batch.rows) {
        if (row !== scored[at]) {
          text += `${csvRecord(row.cells, ",", guard)}${",".repeat(added.length)}\n`;
          continue;
        }
        text += write(row.cells, row.text) + (endings.get(leaves[at]) ?? endingOf(cellsAt(at), leaves[at]));
        at++;
      }
      rows += at;
      yield text;
    }
    const fault = reader.fault ?? unseen.fault;
    if (fault && !options.force) throw fault;
  }
  return {
    csv: csv(),
    summary() {
      const emptyNames = rows > 1 ? empty.map((input) => inputs[input].name) : [];
      const found = [reader.notes(), unseen.notes(), emptyNotes(emptyNames), formulaNotes(guarded)];
      return { rows, notes: [...notes, ...found.flat()] };
    },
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

function emptyNotes(names: string[]): ReadNote[] {
  const list = listLevels(names.map(quoted), COLUMNS_NAMED);
  const message = `No row has a value of ${list}, so every row goes the way of missing values there.`;
  return names.length > 0 ? [{ kind: "empty-input", message }] : [];
}

function formulaNotes({ count, example }: { count: number; example: string }): ReadNote[] {
  const message =
    `${countOf(count, "cell")} got an apostrophe in front, starting with ${quoted(example)}, so that a spreadsheet ` +
    "will not run it as a formula. If another program reads the file, write every cell as it is.";
  return count > 0 ? [{ kind: "formula", message, remedy: { verbatim: true } }] : [];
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
