import type { ColumnType } from "../../model/column";
import type { ReadOptions } from "../../model/read-options";
import { byLikelihood, type Context } from "./ambiguity";
import { TextBuilder, ValueBuilder } from "./builders";
import type { MissingRules } from "./missing";
import { isCode } from "./numbers";
import { areFewStrays, fitSpellings, spellingsFor, type Fit, type Spelling } from "./cell-parsers";
import { Tally } from "./tally";

/**
 * Decides one column's type and spelling. The first rows give a guess, and reading tests it against every cell.
 * A wrong guess asks for another reading: in the spelling that the misfits suggest, and failing that as text,
 * whose tally settles the matter.
 */
export class ColumnPlan {
  builder: TextBuilder | ValueBuilder;
  /** What the whole column's texts showed, once they have been tallied. */
  fit?: Fit;
  private readonly spellings: Spelling[];
  private readonly evidence = new Tally();
  private guessedAgain = false;

  constructor(
    readonly index: number,
    readonly name: string,
    readonly askedType: ColumnType | undefined,
    firstRows: string[][],
    options: ReadOptions,
    private readonly missing: MissingRules,
    private readonly context: Context,
  ) {
    this.spellings = askedType === "category" ? [] : spellingsFor(options, askedType);
    for (const row of firstRows) this.evidence.add(row[index] ?? "");
    const { best, convincing } = fitSpellings(this.evidence, this.spellings, missing);
    this.builder = convincing ? this.valueBuilder(best) : new TextBuilder();
  }

  /** Call after a reading. Returns whether the column must be read again, into its new builder. */
  revise(rows: number): boolean {
    const { builder } = this;
    if (builder instanceof TextBuilder) {
      if (this.askedType === "category") return false;
      this.fit = fitSpellings(builder.tally, this.spellings, this.missing);
      // With no value at all, a word such as None is a category.
      const hasValues = this.fit.convincing && builder.tally.texts.some((text) => /\p{Nd}/u.test(text));
      if (!hasValues && !this.askedType) return false;
      this.builder = this.valueBuilder(this.fit.best.length > 0 ? this.fit.best : this.spellings);
      return true;
    }
    if (this.fit || this.holds(builder, rows)) return false;
    builder.tally.texts.forEach((text, number) => this.evidence.add(text, builder.tally.counts[number]));
    const guess = fitSpellings(this.evidence, this.spellings, this.missing);
    const isNew = guess.convincing && !guess.best.includes(builder.spelling) && !this.guessedAgain;
    this.builder = isNew ? this.valueBuilder(guess.best) : new TextBuilder();
    this.guessedAgain = true;
    return true;
  }

  /** If the column's own cells leave its spelling open, takes the likeliest. Returns whether that is a change. */
  settle(): boolean {
    if (this.builder instanceof TextBuilder) return false;
    const { spelling, rivals } = this.builder;
    const open = rivals.filter(({ disputed }) => disputed);
    const spellings = [spelling, ...open.map((rival) => rival.spelling)];
    const [first, ...rest] = byLikelihood(spellings, this.context, open[0]?.disputed);
    if (first !== spelling) this.builder = new ValueBuilder(first, rest);
    return first !== spelling;
  }

  /** The column's spelling, if its cells rule out the others. */
  get provenSpelling(): Spelling | undefined {
    if (this.builder instanceof TextBuilder) return undefined;
    const { spelling, rivals } = this.builder;
    // Year-first is no rival to a column whose day and month are certain.
    const isOpen = rivals.some((rival) => rival.spelling.name !== "ymd");
    return isOpen || spelling.name === "time" ? undefined : spelling;
  }

  /** Whether the first rows have a number with no mark in it, other than zero. */
  get hasWholeNumbers(): boolean {
    return this.evidence.texts.some((text) => /^-?[1-9]\d*$/.test(text));
  }

  private valueBuilder(spellings: Spelling[]): ValueBuilder {
    const [first, ...rest] = byLikelihood(
      spellings,
      this.context,
      this.evidence.texts.find((text) => /\d\D+\d/.test(text)),
    );
    return new ValueBuilder(first, rest);
  }

  /** Whether the cells that gave no value are only missing values and a few strays that no spelling reads. */
  private holds({ tally, gaps }: ValueBuilder, rows: number): boolean {
    let strays = gaps;
    for (const [number, text] of tally.texts.entries()) {
      if (this.missing.isMissingValue(text)) strays -= tally.counts[number];
      else if (isCode(text) || this.spellings.some((other) => !Number.isNaN(other.parse(text)))) return false;
    }
    if (gaps === rows && !this.askedType) return tally.texts.every((text) => this.missing.isMissingLevel(text, []));
    return this.askedType !== undefined || areFewStrays(strays, rows - gaps + strays);
  }
}
