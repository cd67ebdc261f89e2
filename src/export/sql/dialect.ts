import type { InputKind } from "../inputs";

export type MomentKind = Exclude<InputKind, "number" | "category">;

export interface Named {
  name: string;
  value: string;
}

/** The parts of a query. Each is already SQL. */
export interface QueryParts {
  table: string;
  /** The table's own columns, which the query calls `source`, if they must be listed. */
  listed?: string;
  /** Each used column, cleaned. The added columns refer to them as `input.NAME`. */
  cleaned: Named[];
  added: Named[];
}

/** What differs between databases. Every function that takes `x` takes a column or an expression. */
export interface Dialect {
  label: string;
  /** For a database that copes with fewer repeats of the CASE than most. See `outputChoices`. */
  mostArms?: number;
  otherNames: string[];
  /** The column types that the header asks for. */
  types: Record<InputKind, string>;
  /** Whether two columns may have names that differ only by letter case. */
  namesKeepCase?: boolean;
  /** `levels` is the tree's depth, times the columns that each repeat it. */
  limit?: { most: number; unit: string; measure(sql: string, levels: number): number };

  name(name: string): string;
  text(text: string): string;
  /** A literal that is exactly this double. */
  number(value: number): string;
  /** A literal for a UTC time, given as `YYYY-MM-DD hh:mm:ss.sss`, or just the clock part for a time of day. */
  moment(text: string, kind: MomentKind): string;

  /** A finite double or NULL. */
  asNumber(x: string): string;
  asMoment(x: string, kind: MomentKind): string;
  /** Trimmed text that compares exactly, whatever the column's collation. */
  asText(x: string): string;
  /** True for a boolean column. */
  isBoolean?(x: string): string;
  /** Replaces each letter of `from` by the one at its place in `to`. */
  translate(x: string, from: string[], to: string[]): string;
  /** Where `translate` handles only ASCII: whether `x` matches one of these lists of the letters allowed at each place. */
  matchesAny?(x: string, patterns: string[][][]): string;

  query(parts: QueryParts): string;
  /** What the added columns call the cleaned columns, if not `input`. */
  inputName?: string;
}
