import type { ReadOptions } from "../../src/model/read-options";
import { readTable } from "../../src/table/read-table";
import type { Source } from "../../src/table/source";
import type { Column, Table } from "../../src/table/table";

export function read(content: string | Uint8Array, options: ReadOptions = {}) {
  return readTable(new Blob([content as BlobPart]), options);
}

/** A source that delivers its bytes in chunks of these sizes, over and over. */
export function chunked(bytes: Uint8Array, sizes: number[]): Source {
  return {
    size: bytes.length,
    slice: (start, end) => chunked(bytes.subarray(start, end), sizes),
    stream() {
      let [at, turn] = [0, 0];
      return new ReadableStream({
        pull(controller) {
          if (at >= bytes.length) return controller.close();
          controller.enqueue(bytes.subarray(at, (at += sizes[turn++ % sizes.length])));
        },
      });
    },
  };
}

export function cellsOf(column: Column) {
  return column.type === "category"
    ? Array.from(column.codes, (code) => column.levels[code] ?? null)
    : Array.from(column.values, (value) => (Number.isNaN(value) ? null : value));
}

export function contentOf(table: Table) {
  return table.columns.map((column) => [column.name, ...cellsOf(column)]);
}

export function kindsOf(table: Table) {
  return table.notes.map((note) => note.kind);
}

/** Reads cells as the column x, beside a column of row labels. */
export async function readColumn(cells: string[], options: ReadOptions = {}, delimiter = ",") {
  const lines = cells.map((cell, row) => `r${row}${delimiter}"${cell}"`);
  const table = await read([`id${delimiter}x`, ...lines].join("\n"), { headerRow: 1, ...options });
  const column = table.columns[1];
  return { ...column, cells: cellsOf(column), notes: table.notes, kinds: kindsOf(table) };
}

export function repeat<Cell>(count: number, cell: (row: number) => Cell) {
  return Array.from({ length: count }, (_, row) => cell(row));
}
