import { group } from "d3-array";
import type { ReadOptions } from "../../model/read-options";
import { InputError } from "../../protocol/errors";
import { streamInSlices } from "../../runtime/steps";
import type { HeadRecord } from "../layout/body";
import { RowSorter } from "../layout/row-sorter";
import { HEAD_LINES, layOutTable } from "../layout/table-layout";
import { isFilled, type RowBatch } from "../rows";
import type { Source } from "../source";
import { clockText, momentText } from "../stored-text";
import type { TableFile } from "../table-file";
import { chooseSheet, type SheetHints } from "./choose-sheet";
import type { Merge } from "./sheet-xml";
import { readWorkbook, type SheetCell } from "./workbook";

const BATCH_CELLS = 1 << 14;
const DAY = 86_400_000;
/** Excel counts days from one of these, so a time or a duration comes as a moment soon after it. */
const DAY_ZERO = { windows: Date.UTC(1899, 11, 30), mac: Date.UTC(1904, 0, 1) };
const FIRST_DATE = Date.UTC(1900, 0, 1);
const DURATIONS_END = Date.UTC(1910, 0, 1);

/** Finds the table in one sheet of a workbook, by the same rules as in a CSV file. */
export async function openXlsx(source: Source, options: ReadOptions, hints?: SheetHints): Promise<TableFile> {
  const workbook = await readWorkbook(source);
  const { sheets } = workbook;
  const notes = [...workbook.notes];
  const { name, rows, marks } = chooseSheet(sheets, options.sheet, hints, notes);
  const { left, zeros, storedTypes } = describeColumns(rows);
  const cellsOf = (row: number): string[] => zeros.map((zero, column) => textOf(rows[row][left + column], zero));

  const head: HeadRecord[] = [];
  for (let row = (options.headerRow || 1) - 1; row < rows.length && head.length < HEAD_LINES; row++) {
    const cells = cellsOf(row);
    if (cells.some(isFilled)) head.push({ cells, line: row + 1 });
  }
  if (head.length === 0)
    throw new InputError(`The sheet has nothing from row ${options.headerRow} on. Choose an earlier header row.`);
  const layout = layOutTable(head, options, "row");
  const { header, names, firstRows, headerRow, firstDataLine } = layout;
  const merges = marks.merges.filter(({ top }) => top + 1 >= Math.max(firstDataLine, headerRow + 1));
  const mergesFrom = group(merges, ({ top }) => top);
  if (merges.length > 0) {
    const message = `A cell that is merged down several rows, as in ${merges[0].range}, gives its value to each of them.`;
    notes.push({ kind: "merged", message });
  }

  function filledDown(cells: string[], open: Merge[]): string[] {
    return cells.map((cell, at) => {
      const merge = cell === "" ? open.find(({ column }) => column === left + at) : undefined;
      return merge ? textOf(rows[merge.top][merge.column], zeros[at]) : cell;
    });
  }

  function* batches(): Generator<RowBatch> {
    const sorter = new RowSorter(layout, ",");
    const batchRows = Math.ceil(BATCH_CELLS / zeros.length);
    let open: Merge[] = [];
    for (let row = (headerRow || firstDataLine) - 1; row < rows.length; row++) {
      const cells = cellsOf(row);
      const added = sorter.add(cells.some(isFilled) ? cells : [""], row + 1, undefined, marks.totalRows.has(row));
      open = open.filter(({ bottom }) => bottom >= row);
      // A total is known by its blanks, so the sorter keeps the row as it stands.
      if (added?.kind === "data" && open.length > 0) added.cells = filledDown(added.cells, open);
      open.push(...(mergesFrom.get(row) ?? []));
      if (row % batchRows === batchRows - 1) yield { rows: sorter.take(), done: (row + 1) / rows.length };
    }
    yield { rows: [...sorter.take(), ...sorter.end()], done: 1 };
  }
  return {
    header,
    names,
    firstRows,
    notes: [...notes, ...layout.notes],
    unit: "row",
    dialect: {
      format: "xlsx",
      encoding: "utf-8",
      delimiter: ",",
      headerRow,
      sheet: name,
      sheets: sheets.map((sheet) => sheet.name),
    },
    storedTypes,
    rows: ({ job, stage = "Reading" } = {}) => streamInSlices(batches(), stage, job),
  };
}

interface SheetColumns extends Pick<TableFile, "storedTypes"> {
  /** How many empty columns stand to the left of the table. */
  left: number;
  /** For each column of times or durations, the moment that they count from. */
  zeros: (number | undefined)[];
}

function describeColumns(rows: SheetCell[][]): SheetColumns {
  const columns = rows[0].map(() => ({ cells: 0, numbers: 0, hasTimes: false, earliest: Infinity, latest: -Infinity }));
  for (const row of rows) {
    columns.forEach((column, index) => {
      const cell = row[index];
      if (cell !== null) column.cells++;
      if (typeof cell === "number") column.numbers++;
      if (!(cell instanceof Date)) return;
      column.earliest = Math.min(column.earliest, cell.getTime());
      column.latest = Math.max(column.latest, cell.getTime());
      column.hasTimes ||= cell.getTime() % DAY !== 0;
    });
  }
  const left = columns.findIndex(({ cells }) => cells > 0);
  const used = columns.slice(left);
  return {
    left,
    zeros: used.map(({ hasTimes, earliest, latest }) =>
      (hasTimes || earliest < FIRST_DATE) && latest < DURATIONS_END
        ? DAY_ZERO[earliest >= DAY_ZERO.mac ? "mac" : "windows"]
        : undefined,
    ),
    storedTypes: used.map(({ cells, numbers }) => (numbers >= cells / 2 ? "number" : undefined)),
  };
}

function textOf(cell: SheetCell, zero: number | undefined): string {
  if (typeof cell === "boolean") return cell ? "TRUE" : "FALSE";
  if (!(cell instanceof Date)) return String(cell ?? "");
  // A moment is stored as a fraction of a day, which the library rounds down: 10:20 may come as 10:19:59.999.
  const moment = cell.getTime() + Number((cell.getTime() + 1) % 1000 === 0);
  return zero === undefined ? momentText(moment) : clockText(moment - zero);
}
