import { formatValue } from "../../wording/format";
import type { DateOrder, DecimalMark } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import type { ValueBuilder } from "./builders";
import type { CellParser } from "./cells/cell-parsers";

/** What the rest of a file says about a column that can be read in two ways. */
export interface FileHints {
  delimiter: string;
  /** The decimal marks and date orders that the cells of other columns prove. */
  proven: Set<CellParser["name"]>;
}

const ORDER_WORDS = {
  dmy: "day first",
  mdy: "month first",
  ymd: "year first",
  time: "as a time of day",
  pattern: "by its pattern",
};

/** Sorts parsers that fit a column equally well, likeliest first. `example` is one of its cells. */
export function byLikelihood(
  parsers: CellParser[],
  { delimiter, proven }: FileHints,
  example: string = "",
): CellParser[] {
  const marks = delimiter === ";" && example.includes(",") ? ["comma", "point"] : ["point", "comma"];
  const dayFirst = delimiter === ";" || proven.has("comma") || /^\d+[-.]/.test(example);
  const order = [...marks, ...(dayFirst ? ["dmy", "mdy"] : ["mdy", "dmy"]), "ymd", "time", "duration", "pattern"];
  const rank = ({ name }: CellParser): number => order.indexOf(name) - (proven.has(name) ? order.length : 0);
  return parsers.toSorted((a, b) => rank(a) - rank(b));
}

/** Says which way a column was read, if another way fits every cell too and nothing else in the file decides. */
export function ambiguityNote(
  { name: column, hasWholeNumbers }: { name: string; hasWholeNumbers: boolean },
  { parser, alternatives }: ValueBuilder,
  context: FileHints,
): ReadNote | undefined {
  const alternative = alternatives.find(({ conflict }) => conflict);
  if (!alternative) return undefined;
  const cell = alternative.conflict!;
  const other = alternative.parser.name;
  if (parser.type === "date") {
    const read = formatValue(parser.parse(cell), { calendar: "date" });
    const dateOrder = other as DateOrder;
    const fix = other === "time" ? "write its times with colons" : `read dates ${ORDER_WORDS[dateOrder]}`;
    const message =
      `The order of day, month and year in "${column}" is ambiguous. It was read ${ORDER_WORDS[parser.name]}, ` +
      `so ${cell} is ${read}. If that is wrong, ${fix}.`;
    return { kind: "ambiguous-date", column, message, ...(other !== "time" && { remedy: { dateOrder } }) };
  }
  const { delimiter, proven } = context;
  // Three decimals are usual in measurements, but not in money or beside whole numbers: 950, 1.200.
  const isMeasurement = delimiter !== ";" && !/[,\p{Sc}]/u.test(cell) && !hasWholeNumbers;
  const isUsual = parser.name === "point" && (/[$£]/.test(cell) || isMeasurement);
  // Files with decimal commas often hold pasted columns, such as coordinates, that have decimal points.
  const isConfirmed = proven.has(parser.name) && !(parser.name === "comma" && cell.includes("."));
  if (!proven.has(other) && (isConfirmed || isUsual)) return undefined;
  const message =
    `The numbers in "${column}" are ambiguous: ${cell} was read as ${parser.parse(cell)}, ` +
    `but could be ${alternative.parser.parse(cell)}. If that is wrong, set the decimal mark to ${other}.`;
  return { kind: "ambiguous-number", column, message, remedy: { decimal: other as DecimalMark } };
}
