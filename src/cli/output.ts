import { once } from "node:events";
import { Option, type Command } from "commander";
import type { Note } from "../model/note";
import { inPieces } from "../runtime/text-pieces";

/** A longer table is lined up this many rows at a time, so that it can be printed as it is made. */
const ROWS_LINED_UP = 10_000;

/** The first format is the default. */
export function formatOption(...formats: string[]): Option {
  return new Option("--format <format>", "what to print").choices(formats).default(formats[0]);
}

/** For shared options that a command refuses, with a better message than "unknown option". */
export function hideOptions(command: Command, names: readonly string[]): void {
  for (const option of command.options) if (names.includes(option.name())) option.hideHelp();
}

export function print(text: string): void {
  process.stdout.write(text.endsWith("\n") ? text : `${text}\n`);
}

/** `print` for text of any length. It waits for a slow reader, so that little is ever held. */
export async function printAll(texts: Iterable<string>): Promise<void> {
  let last = "";
  for (last of inPieces(texts)) if (!process.stdout.write(last)) await once(process.stdout, "drain");
  if (!last.endsWith("\n")) print("");
}

export function printNotes(notes: Note[]): void {
  for (const { message } of notes) console.error(`note: ${message}`);
}

/** Lines up cells in columns. Those whose heading is in `numeric` are set to the right. */
export function toColumns(headings: string[], rows: string[][], numeric: string[]): string {
  return [...columnLines(headings, rows, numeric)].join("\n");
}

/** `toColumns`, a line at a time. */
export function* columnLines(headings: string[], rows: Iterable<string[]>, numeric: string[]): Generator<string> {
  const widths = headings.map(() => 0);
  const isNumeric = headings.map((heading) => numeric.includes(heading));
  const pad = (cell: string, index: number): string =>
    isNumeric[index] ? cell.padStart(widths[index]) : cell.padEnd(widths[index]);
  const held: string[][] = [];
  const hold = (cells: string[]): void => {
    const clean = cells.map((cell) => cell.replace(/\p{Cc}+/gu, " "));
    clean.forEach(({ length }, index) => (widths[index] = Math.max(widths[index], length)));
    held.push(clean);
  };
  const release = (): string[] => held.splice(0).map((cells) => cells.map(pad).join("  ").trimEnd());
  hold(headings);
  for (const row of rows) {
    hold(row);
    if (held.length === ROWS_LINED_UP) yield* release();
  }
  yield* release();
}
