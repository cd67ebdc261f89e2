import { Option, type Command } from "commander";
import type { Note } from "../model/note";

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

export function printNotes(notes: Note[]): void {
  for (const { message } of notes) console.error(`note: ${message}`);
}

/** Lines up cells in columns. Those whose heading is in `numeric` are set to the right. */
export function toColumns(headings: string[], rows: string[][], numeric: string[]): string {
  const lines = [headings, ...rows].map((cells) => cells.map((cell) => cell.replace(/\p{Cc}+/gu, " ")));
  const widths = headings.map((_, index) => lines.reduce((widest, cells) => Math.max(widest, cells[index].length), 0));
  const pad = (cell: string, index: number): string =>
    numeric.includes(headings[index]) ? cell.padStart(widths[index]) : cell.padEnd(widths[index]);
  return lines.map((cells) => cells.map(pad).join("  ").trimEnd()).join("\n");
}
