import type { ReadError, ReadNote } from "../../protocol/remedy";
import { quoted } from "../../table/columns/category-column";
import { csvRecord, csvRecordsOf, withoutFormula, type CellGuard } from "../../table/csv/write-csv";
import type { FileRow } from "../../table/rows";
import type { RowValues, ValueCounts } from "../../table/schema/row-values";
import { countOf } from "../../wording/format";
import { listLevels } from "../../wording/tree";
import { NO_LEAF, type TableScorer } from "./scorer";
import { UnseenCategories, type UnseenCounts } from "./unseen-categories";

const COLUMNS_NAMED = 5;

/** What a `RowScorer` has counted, as plain data that can cross threads. */
export interface ScoringCounts {
  values: ValueCounts;
  unseen: UnseenCounts;
  guarded: { count: number; example: string };
  /** The inputs that no row has had a value of. */
  empty: number[];
  rows: number;
}

/** Turns a file's rows into lines of predictions, and counts what the notes will say. */
export class RowScorer {
  rows = 0;
  private readonly unseen: UnseenCategories;
  private readonly guarded = { count: 0, example: "" };
  private empty: number[];
  private readonly write: ReturnType<typeof csvRecordsOf>;

  /** @param endings By leaf: its added cells as text. Scorers of one file may share them. */
  constructor(
    private readonly scorer: TableScorer,
    private readonly reader: RowValues,
    width: number,
    private readonly isVerbatim: boolean = false,
    private readonly endings: Map<number, string> = new Map(),
  ) {
    this.unseen = new UnseenCategories(scorer.router, scorer.inputs, scorer.unseenWay);
    this.empty = [...scorer.inputs.keys()];
    this.write = csvRecordsOf(width, this.guard);
  }

  readonly guard: CellGuard = (cell) => {
    const text = this.isVerbatim ? cell : withoutFormula(cell);
    if (text !== cell && this.guarded.count++ === 0) this.guarded.example = cell;
    return text;
  };

  textOf(rows: FileRow[]): string {
    const { scorer, reader, unseen, endings, write } = this;
    const scored = rows.filter(({ kind }) => kind !== "malformed");
    const values = rows.map((row) => reader.valuesOf(row)).filter((each) => each !== undefined);
    const leaves = values.map((each, at) => unseen.route(each, scored[at].line));
    this.empty = this.empty.filter((input) => values.every((each) => each[input] === null));
    const cellsAt = scorer.score(values, leaves);
    let [text, at] = ["", 0];
    for (const row of rows) {
      if (row !== scored[at]) {
        text += `${csvRecord(row.cells, ",", this.guard)}${",".repeat(scorer.added.length)}\n`;
        continue;
      }
      text += write(row.cells, row.text) + (endings.get(leaves[at]) ?? this.endingOf(cellsAt(at), leaves[at]));
      at++;
    }
    this.rows += at;
    return text;
  }

  get counts(): ScoringCounts {
    const { reader, unseen, guarded, empty, rows } = this;
    return { values: reader.counts, unseen: unseen.counts, guarded, empty, rows };
  }

  /** Takes in what another scorer counted of the next rows, whose lines it numbered from after `linesBefore`. */
  add({ values, unseen, guarded, empty, rows }: ScoringCounts, linesBefore: number): void {
    this.reader.add(values, linesBefore);
    this.unseen.add(unseen, linesBefore);
    this.guarded.example ||= guarded.example;
    this.guarded.count += guarded.count;
    const stillEmpty = new Set(empty);
    this.empty = this.empty.filter((input) => stillEmpty.has(input));
    this.rows += rows;
  }

  get fault(): ReadError | undefined {
    return this.reader.fault ?? this.unseen.fault;
  }

  notes(): ReadNote[] {
    const emptyNames = this.rows > 1 ? this.empty.map((input) => this.scorer.inputs[input].name) : [];
    return [...this.unseen.notes(), ...emptyNotes(emptyNames), ...formulaNotes(this.guarded)];
  }

  private endingOf(cells: string[], leaf: number): string {
    const before = this.guarded.count;
    const ending = `,${csvRecord(cells, ",", this.guard)}\n`;
    // A guarded prediction is written anew each time, so that it is counted.
    if (this.guarded.count === before && leaf !== NO_LEAF) this.endings.set(leaf, ending);
    return ending;
  }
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
