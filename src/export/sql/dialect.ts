import type { InputKind } from "../inputs";

export interface Named {
  name: string;
  value: string;
}

export interface QueryStage {
  name: string;
  columns: Named[];
}

/** The parts of a query. Each is already SQL. */
export interface QueryParts {
  table: string;
  /** The table's own columns, which the query calls `source`, if they must be listed. */
  listed?: string;
  /** The cleaning of the used columns. Each stage's columns refer to earlier ones as `STAGE.NAME`. The last is `input`. */
  stages: QueryStage[];
  added: Named[];
  /** For a dialect with a `leafColumn`: the rules that give it. */
  leaf?: string;
}

/** What differs between databases. Every function that takes `x` takes a column or an expression. */
export interface SqlDialect {
  label: string;
  /** For a database that copes with fewer repeats of the CASE than most. See `outputChoices`. */
  mostArms?: number;
  otherNames: string[];
  /** The column types that the header asks for. */
  types: Record<InputKind, string>;
  /** Whether two columns may have names that differ only by letter case. */
  namesKeepCase?: boolean;
  /** The characters that its loader replaces with underscores in a column's name. */
  notInColumnNames?: RegExp;
  /** Set if its client reads a file as UTF-8 only after a byte order mark. */
  needsByteOrderMark?: boolean;
  /** `levels` is the tree's depth, times the columns that each repeat it. */
  limit?: { most: number; unit: string; measure(sql: string, levels: number): number };

  name(name: string): string;
  text(text: string): string;
  /** A literal that is exactly this double. */
  number(value: number): string;
  /** A literal for a UTC time, given as `YYYY-MM-DD hh:mm:ss.sss`. */
  moment(text: string): string;

  /** Whether `x` has a numeric type. */
  isNumber(x: string): string;
  /** A double, from a number or from text that is a plain one. */
  asNumber(x: string): string;
  /** Where a double may be NaN or infinite: whether `x` is neither. */
  isFinite?(x: string): string;
  /** A UTC timestamp, from text such as `2024-03-15 10:20:30.5` and a zone such as `+01:00`. */
  asMoment(local: string, zone: string): string;
  /** Trimmed text that compares exactly, whatever the column's type and collation. */
  asText(x: string): string;
  /** Where `asText` would not give a date as ISO 8601. */
  momentToText?(x: string): string;
  /** Where a query that casts a boolean to a number is refused, even if the cast is never reached. */
  booleanToText?(x: string): string;
  /** Where `asText` would give a bit as a control character. */
  fromBit?(x: string): string;
  /** Where a day such as `2023-02-30` raises no error: whether it exists. */
  isRealDay?(day: string): string;
  /** Raises an error that shows `message`, as an expression of this type. */
  fail(message: string, type: "number" | "text"): string;
  /** NULL if any part is. */
  concat(parts: string[]): string;
  /** The function that counts characters, if not LENGTH. */
  lengthName?: string;
  /** Where FLOOR may be absent: another function that gives a whole number. */
  floorName?: string;
  /** Whether a regular expression is found in `x`. */
  matches(x: string, pattern: string): string;
  /** Where `matches` knows only what `wildcardsOf` can translate: whether all of this text converts to a number. */
  convertsToNumber?(x: string): string;
  /** Replaces each letter of `from` by the one at its place in `to`. */
  translate(x: string, from: string[], to: string[]): string;
  /** Where `translate` handles only ASCII: whether `x` matches one of these lists of the letters allowed at each place. */
  matchesAny?(x: string, patterns: string[][][]): string;

  query(parts: QueryParts): string;
  /** Where added columns cannot share the stages: the name of the row's leaf, by which they look up their values. */
  leafColumn?: string;
  /** What comes before a stage's name, where stages are columns that must not clash with the table's. */
  stagePrefix?: string;
}
