import type { ValueFormat } from "../../model/column";
import { isSpelling } from "../../model/read-options";
import { countOf, formatValue } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { trimmed, type ValueBuilder } from "./builders";
import { quoted, type ColumnContext } from "./category-column";
import type { ColumnPlan } from "./column-plan";
import type { ParseHints } from "./cells/parse-hints";
import { typedNumber } from "./cells/numbers";
import { areFlags } from "./cells/rich-notation";
import type { CellParser } from "./cells/cell-parsers";
import type { NumericColumn } from "../table";

const DAY = 86_400_000;
const MOST_STRAYS_KEPT = 20;

export function numericColumn(plan: ColumnPlan, builder: ValueBuilder, context: ColumnContext): NumericColumn {
  const { name } = plan;
  const { parser } = builder;
  const values = trimmed(builder.values, context.rows);
  noteInvalidCells(name, builder, context);
  const missing = builder.unparsed + blankGivenValues(values, parser, context);
  const isAmbiguous = builder.alternatives.some((alternative) => !alternative.conflict);
  const spelled = isAmbiguous || !isSpelling(parser.name) ? {} : { spelling: parser.name };
  const found = repeatedStrays(builder, context);
  // A second file must leave unread what this one did.
  const isPlain = plan.isLiteral || (found.repeatedStrays && !plan.notation.isRich);
  const strays = { ...found, ...(isPlain && { plain: true as const }) };
  if (parser.type === "date") {
    const cell = parser.hints.ambiguousCentury;
    if (cell) {
      const read = formatValue(parser.parse(cell), { calendar: "date" });
      const message = `"${name}" has two-digit years, so ${cell} was read as ${read}. If it is a century earlier, write the years in full.`;
      context.notes.push({ kind: "century", column: name, message });
    }
    const hasTimes = values.some((value) => Math.abs(value % DAY) > 0);
    const calendar = parser.name === "time" ? "time" : hasTimes ? "datetime" : "date";
    return { type: "date", name, format: { calendar }, values, missing, ...spelled, ...strays };
  }
  const { attached, hasHours } = parser.hints;
  const duration = hasHours ? "h:mm:ss" : "m:ss";
  const format: ValueFormat | undefined =
    parser.name === "duration" ? { duration } : soleUnit(name, parser.hints, context);
  if (attached !== undefined && !plan.askedType) {
    const value = formatValue(parser.parse(attached), format);
    const example = value === attached ? `such as ${value}` : `so that ${quoted(attached)} is ${value}`;
    const message = `"${name}" is read as ${format?.duration ? "durations" : "numbers"}, ${example}. To keep its cells as text, set its type to category.`;
    context.notes.push({
      kind: "attached",
      column: name,
      message,
      remedy: { types: [{ column: name, type: "category" }] },
    });
  }
  const units = format ? { format } : parser.hints.units.size > 0 && { mixedUnits: true as const };
  return { type: "number", name, ...units, values, missing, ...spelled, ...strays };
}

/** A stray that comes once may be private, and a saved tree holds no cells. */
function repeatedStrays({ tally }: ValueBuilder, { missing }: ColumnContext): Pick<NumericColumn, "repeatedStrays"> {
  const strays = [...tally.texts.keys()].filter((number) => !missing.isMissingValue(tally.texts[number]));
  const repeated = strays.filter((number) => tally.counts[number] > 1).slice(0, MOST_STRAYS_KEPT);
  return strays.length > 0 ? { repeatedStrays: repeated.map((number) => tally.texts[number]) } : {};
}

function noteInvalidCells(
  name: string,
  { parser, tally, firstRows, unparsed }: ValueBuilder,
  context: ColumnContext,
): void {
  let invalid = unparsed;
  let first: number | undefined;
  for (const [number, text] of tally.texts.entries()) {
    if (context.missing.isMissingValue(text)) {
      context.missingSeen.add(text);
      invalid -= tally.counts[number];
    } else first ??= number;
  }
  if (first === undefined) return;
  const example = `${quoted(tally.texts[first])} on ${context.unit} ${context.lineOf(firstRows[first])}`;
  if (unparsed === context.rows && parser.name === "pattern") {
    throw new InputError(
      `No cell of "${name}" fits its date pattern; the first is ${example}. Write it with yyyy, MM or MMM, dd, HH, mm and ss.`,
    );
  }
  if (unparsed === context.rows) {
    throw new InputError(
      `No cell of "${name}" is a ${parser.type}; the first is ${example}. Choose another type for it.`,
    );
  }
  const message =
    `In "${name}", ${countOf(invalid, `cell is not a ${parser.type} and is`, `cells are not ${parser.type}s and are`)} ` +
    `read as missing, starting with ${example}. To keep such cells, set its type to category.`;
  context.notes.push({ kind: "stray", column: name, message, remedy: { types: [{ column: name, type: "category" }] } });
}

/** Compares by value, so that -200 also covers -200,0. Returns how many values became missing. */
function blankGivenValues(values: Float64Array, parser: CellParser, context: ColumnContext): number {
  let blanked = 0;
  for (const token of context.missing.given) {
    const parsed = parser.parse(token);
    const marker = Number.isNaN(parsed) && parser.type === "number" ? typedNumber(token) : parsed;
    for (let row = values.indexOf(marker); row >= 0; row = values.indexOf(marker, row + 1)) {
      values[row] = NaN;
      blanked++;
      context.missingSeen.add(token);
    }
  }
  return blanked;
}

function soleUnit(name: string, hints: ParseHints, context: ColumnContext): ValueFormat | undefined {
  const { units, hasUnitless } = hints;
  if (areFlags(hints)) return undefined;
  // A currency sign is often left off, but 0.4 beside 50% may well mean 40%.
  const found = [...units.keys(), ...(hasUnitless && units.has("%") ? ["plain numbers"] : [])];
  if (found.length <= 1) return [...units.values()][0];
  const named = found.length > 3 ? [found.slice(0, 3).join(", "), "more"] : found;
  const message = `"${name}" mixes ${named.join(" and ")}, and its numbers are compared as written. Convert them to one unit.`;
  context.notes.push({ kind: "mixed-units", column: name, message });
  return undefined;
}
