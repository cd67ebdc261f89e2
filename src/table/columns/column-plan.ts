import { isSpelling, type ColumnOverride, type ReadOptions } from "../../model/read-options";
import { byLikelihood, type FileHints } from "./ambiguity";
import { TextBuilder, ValueBuilder } from "./builders";
import type { MissingRules } from "./cells/missing";
import { isCode } from "./cells/numbers";
import {
  areFewInvalid,
  matchParsers,
  parsersFor,
  type Notation,
  type ParserMatch,
  type CellParser,
} from "./cells/cell-parsers";
import { noHints } from "./cells/parse-hints";
import { matchRichNotation } from "./cells/rich-notation";
import { areBooleans, truthOf } from "./booleans";
import { Tally } from "./tally";

/**
 * Decides one column's type and parser. The first rows give a guess, and a pass over the file tests it on every cell.
 * After a wrong guess the column is read again: with the parser that the unparsed cells suggest, or else as text, so
 * that every parser can be tried on all its different texts. Only then are the rarer spellings tried, so that they cost
 * a clean file nothing.
 */
export class ColumnPlan {
  builder: TextBuilder | ValueBuilder;
  /** What the whole column's texts showed, once they have been tallied. */
  match?: ParserMatch;
  notation: Notation;
  readonly askedType: ColumnOverride["type"] | undefined;
  private readonly parsers: CellParser[];
  private readonly sample = new Tally();
  private richParsers?: CellParser[];
  private guessedAgain = false;

  constructor(
    readonly index: number,
    readonly name: string,
    readonly asked: Omit<ColumnOverride, "column"> | undefined,
    firstRows: string[][],
    private readonly options: ReadOptions,
    private readonly missing: MissingRules,
    private readonly context: FileHints,
  ) {
    const type = (this.askedType = asked?.type);
    this.notation = { type: type === "category" ? undefined : type, datePattern: asked?.pattern };
    this.parsers = type === "category" ? [] : parsersFor(options, this.notation);
    for (const row of firstRows) this.sample.add(row[index] ?? "");
    const { best, isTyped } = matchParsers(this.sample, this.parsers, missing);
    this.builder = isTyped ? this.valueBuilder(best) : new TextBuilder();
  }

  /** Call after a pass over the file. Returns whether the column must be read again, into its new builder. */
  revise(rows: number): boolean {
    const { builder } = this;
    if (builder instanceof TextBuilder) {
      if (this.askedType === "category") return false;
      if (!this.askedType && !this.isLiteral && areBooleans(builder.tally.texts)) return false;
      this.match = this.matchAll(builder.tally);
      // With no value at all, a word such as None is a category.
      const hasValues = this.match.isTyped && builder.tally.texts.some((text) => /\p{Nd}/u.test(text));
      if (!hasValues && !this.askedType) return false;
      this.builder = this.valueBuilder(this.match.best.length > 0 ? this.match.best : this.parsers);
      return true;
    }
    if (this.match || this.isGuessRight(builder, rows)) return false;
    builder.tally.texts.forEach((text, number) => this.sample.add(text, builder.tally.counts[number]));
    const guess = matchParsers(this.sample, this.parsers, this.missing);
    const isNew = guess.isTyped && !guess.best.includes(builder.parser) && !this.guessedAgain;
    this.builder = isNew ? this.valueBuilder(guess.best) : new TextBuilder();
    this.guessedAgain = true;
    return true;
  }

  /** Whether cells are to be taken as they stand. */
  get isLiteral(): boolean {
    return this.options.literal?.includes("cells") ?? false;
  }

  /** If several parsers read every cell, takes the likeliest. Returns whether that is a change. */
  resolveAmbiguity(): boolean {
    if (this.builder instanceof TextBuilder) return false;
    const { parser, alternatives } = this.builder;
    const open = alternatives.filter(({ conflict }) => conflict);
    const parsers = [parser, ...open.map((alternative) => alternative.parser)];
    const [first, ...rest] = byLikelihood(parsers, this.context, open[0]?.conflict);
    if (first !== parser) this.builder = new ValueBuilder(first, rest);
    return first !== parser;
  }

  /** The column's parser, if its cells rule out the others. */
  get provenParser(): CellParser | undefined {
    if (this.builder instanceof TextBuilder) return undefined;
    const { parser, alternatives } = this.builder;
    // Year-first still reading the cells casts no doubt on the order of day and month.
    const isAmbiguous = alternatives.some((alternative) => alternative.parser.name !== "ymd");
    return isAmbiguous || !isSpelling(parser.name) ? undefined : parser;
  }

  /** Whether the first rows have a number with no mark in it, other than zero. */
  get hasWholeNumbers(): boolean {
    return this.sample.texts.some((text) => /^-?[1-9]\d*$/.test(text));
  }

  /** Takes the rarer spellings if they leave fewer cells unread. */
  private matchAll(tally: Tally): ParserMatch {
    const plain = matchParsers(tally, this.parsers, this.missing);
    const isWhole = plain.invalid === 0 && !tally.texts.some((text) => this.isRicher(text, plain.best[0]));
    const rich =
      isWhole || this.isLiteral ? undefined : matchRichNotation(tally, this.options, this.notation, this.missing);
    if (!rich || (rich.match.invalid === plain.invalid && plain.invalid !== 0)) return plain;
    this.notation = rich.notation;
    return rich.match;
  }

  /** Whether a rarer spelling reads a cell that this parser does not. */
  private isRicher(text: string, parser: CellParser): boolean {
    if (this.isLiteral || !/[\p{Nd}\p{Sc}]/u.test(text) || !Number.isNaN(parser.parse(text))) return false;
    this.richParsers ??= parsersFor(this.options, { ...this.notation, isRich: true });
    return this.richParsers.some((other) => !Number.isNaN(other.parse(text)));
  }

  private valueBuilder(parsers: CellParser[]): ValueBuilder {
    // Trials may have met cells that are not the column's, such as those of a total.
    for (const { hints } of parsers) Object.assign(hints, noHints());
    const [first, ...rest] = byLikelihood(
      parsers,
      this.context,
      this.sample.texts.find((text) => /\d\D+\d/.test(text)),
    );
    return new ValueBuilder(first, rest);
  }

  /** Whether the cells that gave no value are only missing values and a few invalid cells that no parser reads. */
  private isGuessRight({ tally, unparsed, parser }: ValueBuilder, rows: number): boolean {
    let invalid = unparsed;
    for (const [number, text] of tally.texts.entries()) {
      if (this.isRicher(text, parser) || truthOf(text) !== undefined) return false;
      if (this.missing.isMissingValue(text)) invalid -= tally.counts[number];
      else if (isCode(text) || this.parsers.some((other) => !Number.isNaN(other.parse(text)))) return false;
    }
    if (unparsed === rows && !this.askedType) return tally.texts.every((text) => this.missing.isMissingLevel(text, []));
    return this.askedType !== undefined || areFewInvalid(invalid, rows - unparsed + invalid);
  }
}
