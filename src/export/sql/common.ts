import type { Named, QueryParts, QueryStage } from "./dialect";

/** What JavaScript trims, and so what the reader does. */
export const SPACES = [9, 10, 11, 12, 13, 32, 160, 5760, 8192, 8193, 8194, 8195, 8196, 8197, 8198, 8199, 8200].concat([
  8201, 8202, 8232, 8233, 8239, 8287, 12288, 65279,
]);
export const ZERO_WIDTH_SPACE = 8203;
const BLANK = String.raw`[\t-\r\p{Z}\x{200B}\x{FEFF}]`;
/** Matches the same at both ends of a text, and zero-width spaces anywhere, in RE2, ICU and Java. */
export const TRIMMED = String.raw`\A${BLANK}+|${BLANK}+\z|\x{200B}`;

/** The stage that has each used column, cleaned. */
export const INPUT = "input";

/** Parts the rules, which come first, from the stages. */
export const STAGES_COMMENT = "-- The rest only reads each cell as it was read at the fit.";

export function stepName(index: number): string {
  return `step${index + 1}`;
}

/** NaN and the infinities fail this comparison in every database that has them. */
export function isFinite(x: string): string {
  return `ABS(${x}) <= 1.7976931348623157e308`;
}

export function typedMoment(text: string): string {
  return `TIMESTAMP '${text}'`;
}

export function concatWith(operator: string): (parts: string[]) => string {
  return (parts) => `(${parts.join(` ${operator} `)})`;
}

/** A regular expression of anchors, classes, `{n}` and `.*` as a pattern for GLOB or LIKE, in which `any` is any text. */
export function wildcardsOf(pattern: string, any: string): string {
  const anchored = `${pattern.startsWith("^") ? "" : ".*"}${pattern}${pattern.endsWith("$") ? "" : ".*"}`;
  return anchored
    .replace(/^\^|\$$/g, "")
    .replace(/(\[[^\]]+\])\{(\d)\}/g, (_, letters: string, count: string) => letters.repeat(Number(count)))
    .replaceAll(".*", any);
}

export function translateWith(text: (text: string) => string): (x: string, from: string[], to: string[]) => string {
  return (x, from, to) => `TRANSLATE(${x}, ${text(from.join(""))}, ${text(to.join(""))})`;
}

export function listNamed(columns: Named[]): string {
  return columns.map(({ name, value }) => `  ${value} AS ${name}`).join(",\n");
}

export function listStage({ columns }: QueryStage): string {
  return `\n${listNamed(columns)}\n`;
}

/** The usual query, in which `join` brings in each stage. */
export function selectWith(parts: QueryParts, join?: (stage: QueryStage) => string): string {
  const { listed = "source.*", added, table, stages } = parts;
  const joins = join ? [STAGES_COMMENT, ...stages.map(join)] : [];
  return [`SELECT\n  ${listed},\n${listNamed(added)}\nFROM ${table} AS source`, ...joins].join("\n");
}
