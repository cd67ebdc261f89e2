import { formatValue } from "../../wording/format";
import type { DateOrder, DecimalMark } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import type { ValueBuilder } from "./builders";
import type { Spelling } from "./cell-parsers";

/** What the rest of a file says about a column that can be read in two ways. */
export interface Context {
  delimiter: string;
  /** The names of the spellings that other columns are certainly in. */
  proven: Set<Spelling["name"]>;
}

const ORDER_WORDS = { dmy: "day first", mdy: "month first", ymd: "year first", time: "as a time of day" };

/** Sorts spellings that fit a column equally well, likeliest first. `example` is one of its cells. */
export function byLikelihood(spellings: Spelling[], { delimiter, proven }: Context, example: string = ""): Spelling[] {
  const marks = delimiter === ";" && example.includes(",") ? ["comma", "point"] : ["point", "comma"];
  const dayFirst = delimiter === ";" || proven.has("comma") || /^\d+[-.]/.test(example);
  const order = [...marks, ...(dayFirst ? ["dmy", "mdy"] : ["mdy", "dmy"]), "ymd", "time"];
  const rank = ({ name }: Spelling): number => order.indexOf(name) - (proven.has(name) ? order.length : 0);
  return spellings.toSorted((a, b) => rank(a) - rank(b));
}

/** Says which way a column was read, if another way fits every cell too and nothing else in the file decides. */
export function ambiguityNote(
  { name: column, hasWholeNumbers }: { name: string; hasWholeNumbers: boolean },
  { spelling, rivals }: ValueBuilder,
  context: Context,
): ReadNote | undefined {
  const rival = rivals.find(({ disputed }) => disputed);
  if (!rival) return undefined;
  const cell = rival.disputed!;
  const other = rival.spelling.name;
  if (spelling.type === "date") {
    const read = formatValue(spelling.parse(cell), { calendar: "date" });
    const dateOrder = other as DateOrder;
    const fix = other === "time" ? "write its times with colons" : `read dates ${ORDER_WORDS[dateOrder]}`;
    const message =
      `The order of day, month and year in "${column}" is ambiguous. It was read ${ORDER_WORDS[spelling.name]}, ` +
      `so ${cell} is ${read}. If that is wrong, ${fix}.`;
    return { kind: "ambiguous-date", column, message, ...(other !== "time" && { remedy: { dateOrder } }) };
  }
  const { delimiter, proven } = context;
  // Three decimals are usual in measurements, but not in money or beside whole numbers: 950, 1.200.
  const isMeasurement = delimiter !== ";" && !/[,\p{Sc}]/u.test(cell) && !hasWholeNumbers;
  const isUsual = spelling.name === "point" && (/[$£]/.test(cell) || isMeasurement);
  // Files with decimal commas often hold pasted columns, such as coordinates, that have decimal points.
  const isVouchedFor = proven.has(spelling.name) && !(spelling.name === "comma" && cell.includes("."));
  if (!proven.has(other) && (isVouchedFor || isUsual)) return undefined;
  const message =
    `The numbers in "${column}" are ambiguous: ${cell} was read as ${spelling.parse(cell)}, ` +
    `but could be ${rival.spelling.parse(cell)}. If that is wrong, set the decimal mark to ${other}.`;
  return { kind: "ambiguous-number", column, message, remedy: { decimal: other as DecimalMark } };
}
