import { MISSING_WORDS, type Variable } from "../../inputs";
import type { SqlDialect } from "../dialect";

/** What the steps that clean one column are written from. */
export interface Cleaning {
  variable: Variable;
  dialect: SqlDialect;
  /** The table's own column. */
  source: string;
  /** Adds a step, which is worked out once a row, and gives the name by which later steps use it. */
  step(value: string): string;
}

export function caseOf(arms: (string | false | undefined)[], otherwise: string): string {
  const lines = arms.filter(Boolean).map((arm) => `WHEN ${arm}`);
  if (lines.length === 1 && !lines[0].includes("\n")) return `CASE ${lines[0]} ELSE ${otherwise} END`;
  return `CASE\n    ${[...lines, `ELSE ${otherwise}`].join("\n    ")}\n  END`;
}

export function listOf(texts: string[], { text }: SqlDialect): string {
  return `(${[...new Set(texts)].map((each) => text(each)).join(", ")})`;
}

/** Stops the query with a message that names the column and quotes the cell. */
export function refusal({ variable, dialect }: Cleaning, fault: string, cell: string, type: "number" | "text"): string {
  return dialect.fail(dialect.concat([dialect.text(`SplitLens: ${variable.name} ${fault}: `), cell]), type);
}

/** Whether the text of a number or date means missing. */
export function isMissing({ variable, dialect }: Cleaning, text: string): string {
  const own = variable.missing.filter((token) => !MISSING_WORDS.includes(token.toLowerCase()));
  const usual = `${text} IS NULL OR LOWER(${text}) IN ${listOf(MISSING_WORDS, dialect)}`;
  return own.length > 0 ? `${usual} OR ${text} IN ${listOf(own, dialect)}` : usual;
}
