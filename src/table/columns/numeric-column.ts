import type { ValueFormat } from "../../model/column";
import { countOf, formatValue } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import { trimmed, type ValueBuilder } from "./builders";
import { quoted, type Finishing } from "./category-column";
import type { ColumnPlan } from "./column-plan";
import type { Remarks } from "./parse-hints";
import type { Spelling } from "./cell-parsers";
import type { NumericColumn } from "../table";

const DAY = 86_400_000;

export function numericColumn({ name }: ColumnPlan, builder: ValueBuilder, to: Finishing): NumericColumn {
  const { spelling } = builder;
  const values = trimmed(builder.values, to.rows);
  noteStrays(name, builder, to);
  const missing = builder.gaps + blankGivenValues(values, spelling, to);
  const isOpen = builder.rivals.some((rival) => !rival.disputed);
  const spelled = isOpen || spelling.name === "time" ? {} : { spelling: spelling.name };
  if (spelling.type === "date") {
    const cell = spelling.remarks.doubtfulCentury;
    if (cell) {
      const read = formatValue(spelling.parse(cell), { calendar: "date" });
      const message = `"${name}" has two-digit years, so ${cell} was read as ${read}. If it is a century earlier, write the years in full.`;
      to.notes.push({ kind: "century", column: name, message });
    }
    const hasTimes = values.some((value) => Math.abs(value % DAY) > 0);
    const calendar = spelling.name === "time" ? "time" : hasTimes ? "datetime" : "date";
    return { type: "date", name, format: { calendar }, values, missing, ...spelled };
  }
  const format = soleUnit(name, spelling.remarks, to);
  return { type: "number", name, ...(format && { format }), values, missing, ...spelled };
}

function noteStrays(name: string, { spelling, tally, firstRows, gaps }: ValueBuilder, to: Finishing): void {
  let strays = gaps;
  let first: number | undefined;
  for (const [number, text] of tally.texts.entries()) {
    if (to.missing.isMissingValue(text)) {
      to.missingSeen.add(text);
      strays -= tally.counts[number];
    } else first ??= number;
  }
  if (first === undefined) return;
  const example = `${quoted(tally.texts[first])} on line ${to.lineOf(firstRows[first])}`;
  if (gaps === to.rows) {
    throw new InputError(
      `No cell of "${name}" is a ${spelling.type}; the first is ${example}. Choose another type for it.`,
    );
  }
  const message =
    `In "${name}", ${countOf(strays, `cell is not a ${spelling.type} and is`, `cells are not ${spelling.type}s and are`)} ` +
    `read as missing, starting with ${example}. To keep such cells, set its type to category.`;
  to.notes.push({ kind: "stray", column: name, message, remedy: { types: [{ column: name, type: "category" }] } });
}

/** Compares by value, so that -200 also covers -200,0. Returns how many values became missing. */
function blankGivenValues(values: Float64Array, spelling: Spelling, to: Finishing): number {
  let blanked = 0;
  for (const token of to.missing.given) {
    const parsed = spelling.parse(token);
    const marker = Number.isNaN(parsed) && spelling.type === "number" ? Number(token) : parsed;
    for (let row = values.indexOf(marker); row >= 0; row = values.indexOf(marker, row + 1)) {
      values[row] = NaN;
      blanked++;
      to.missingSeen.add(token);
    }
  }
  return blanked;
}

function soleUnit(name: string, { units, hasBare }: Remarks, to: Finishing): ValueFormat | undefined {
  // A currency sign is often left off, but 0.4 beside 50% may well mean 40%.
  const found = [...units.keys(), ...(hasBare && units.has("%") ? ["plain numbers"] : [])];
  if (found.length <= 1) return [...units.values()][0];
  const message = `"${name}" mixes ${found.join(" and ")}, and its numbers are compared as written. Convert them to one unit.`;
  to.notes.push({ kind: "mixed-units", column: name, message });
  return undefined;
}
