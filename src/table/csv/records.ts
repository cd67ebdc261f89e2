import Papa from "papaparse";
import { formatCount } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { ReadError } from "../../protocol/remedy";
import type { QuoteStyle } from "../../model/read-options";
import { LIMITS } from "../limits";

const LINE_END = /\r\n?|\n/g;
/** For each way to write quotes: a quoted cell, perhaps unfinished, and how PapaParse is told. No text has U+FFFF. */
const QUOTING: Record<QuoteStyle, { cell: string; config: Papa.ParseConfig }> = {
  doubled: { cell: '"[^"]*(?:""[^"]*)*(?:"|$)', config: {} },
  backslash: { cell: String.raw`"[^"]*(?:(?<=\\)"[^"]*)*(?:"|$)`, config: { escapeChar: "\\" } },
  none: { cell: "(?!)", config: { quoteChar: "\uffff" } },
};

export interface Records {
  /** Cells are untrimmed, and may be views that keep their whole piece of text alive. */
  records: string[][];
  /** The line on which each record starts. */
  lines: number[];
  /** The positions of records with a quote out of place. */
  misquoted: Set<number>;
  /** Each record as it was written. Absent if there may be quotes, which make that costly to find. */
  written?(): string[];
}

/** Splits text, arriving in pieces cut anywhere, into records. */
export class RecordSplitter {
  private pending = "";
  /** An unfinished record is parsed again only once it has doubled, which keeps the time linear. */
  private retryLength = 0;
  private readonly paddedQuote: RegExp;
  private readonly untidy: RegExp;

  /** `line` is where the text starts, and advances as records are split. Lines before `firstLine` are passed over unparsed. */
  constructor(
    private readonly delimiter: string,
    private readonly firstLine: number = 1,
    public line: number = 1,
    private readonly quotes: QuoteStyle = "doubled",
  ) {
    const quoted = QUOTING[quotes].cell;
    const between = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}`;
    const edge = `[${between}\\r\\n]`;
    // Doubled quotes before a word, as in "so, ""he"" said", open no cell.
    this.paddedQuote = new RegExp(` "(?<=(?:^|${edge}) +")(?!"(?:"")*(?!${edge})[^" ])`);
    const padded = delimiter === " " ? "(?!)" : " +";
    // Each match costs a call, so quoted cells in a row are passed over together.
    const run = `${quoted}(?:${between}${quoted}){0,100}`;
    this.untidy = new RegExp(`(?<=^|${edge})(?:${padded}(${quoted})(?= *(?:${edge}|$))|(${run}))|\\r\\n?`, "g");
  }

  /** The records that this piece completes. */
  push(text: string): Records {
    this.pending += text;
    if (this.pending.length < this.retryLength) return { records: [], lines: [], misquoted: new Set() };
    // A carriage return at the very end may be half of a CRLF.
    const records = this.take(this.pending.lastIndexOf("\n") + 1 || this.pending.slice(0, -1).lastIndexOf("\r") + 1);
    this.retryLength = Math.min(2 * this.pending.length, LIMITS.rowLength + 1);
    if (this.pending.length > LIMITS.rowLength) {
      throw new InputError(
        `The row on line ${this.line} is longer than the limit of ${formatCount(LIMITS.rowLength)} ` +
          "characters. Look there for a quote that is never closed, or shorten the row.",
      );
    }
    return records;
  }

  /** The records that are left when the text ends. */
  end(): Records {
    // Old DOS programs end a file with Ctrl-Z.
    this.pending = `${this.pending.endsWith("\x1a") ? this.pending.slice(0, -1) : this.pending}\n`;
    return this.take(this.pending.length);
  }

  /** Throws if the text ended inside quotes. Call it after `end`. */
  checkQuotesClosed(): void {
    if (this.pending !== "") throw brokenQuote(this.line, this.pending);
  }

  private take(length: number): Records {
    const [text, newline, unsure] = this.tidy(this.skipLines(this.pending.slice(0, length)));
    // Papa.parse cannot stop before an unfinished record. Its core can, but is undocumented, so the version is pinned.
    const parser = new Papa.Parser({
      ...QUOTING[this.quotes].config,
      delimiter: this.delimiter,
      newline,
      fastMode: false,
    });
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(text, 0, true);
    const padding = unsure >= meta.cursor && unsure < text.length ? " " : "";
    this.pending =
      text.slice(meta.cursor, unsure) +
      padding +
      text.slice(Math.max(unsure, meta.cursor)) +
      this.pending.slice(length);
    const hasQuotes = text.includes('"');
    const multiline = hasQuotes && countLineEnds(text.slice(0, meta.cursor)) !== data.length;
    const lines = data.map((record) => {
      const line = this.line;
      this.line += multiline ? 1 + countLineEnds(record.join()) : 1;
      return line;
    });
    const written = hasQuotes ? undefined : (): string[] => text.split(newline);
    return { records: data, lines, misquoted: new Set(errors.map((error) => error.row!)), written };
  }

  private skipLines(text: string): string {
    const lineEnd = new RegExp(LINE_END);
    let start = 0;
    for (; this.line < this.firstLine && lineEnd.test(text); this.line++) start = lineEnd.lastIndex;
    return text.slice(start);
  }

  /**
   * PapaParse needs one kind of line end, and no spaces before an opening quote. Quoted text is left as it is. A padded
   * quote that is still open may yet prove to be plain text: `unsure` is where it starts, so that its space can go back.
   */
  private tidy(text: string): [text: string, newline: "\n" | "\r\n", unsure: number] {
    if (!(text.includes('"') && this.paddedQuote.test(text))) {
      if (!text.includes("\r")) return [text, "\n", text.length];
      if (!/\r(?!\n)|(?<!\r)\n/.test(text)) return [text, "\r\n", text.length];
    }
    let openLength = 0;
    const tidied = text.replace(this.untidy, (_, padded?: string, quoted?: string) => {
      if (padded && !padded.endsWith('"')) openLength = padded.length;
      return padded ?? quoted ?? "\n";
    });
    return [tidied, "\n", tidied.length - openLength];
  }
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  for (let at = text.indexOf("\r"); at >= 0; at = text.indexOf("\r", at + 1)) if (text[at + 1] !== "\n") count++;
  return count;
}

/** @param row The row's text, from its start. */
export function brokenQuote(line: number, row: string): InputError {
  const found = `A quote in the row on line ${line} is not closed properly.`;
  if (/^.*\\"/.test(row))
    return new ReadError(`${found} It has a backslash before a quote, so set quotes to backslash.`, {
      quotes: "backslash",
    });
  return new ReadError(
    `${found} Close it, and write any quote inside a quoted cell twice (""). If this file's quotes are ordinary text, set quotes to none.`,
    { quotes: "none" },
  );
}
