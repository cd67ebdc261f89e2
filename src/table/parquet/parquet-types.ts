import type { DecodedArray, ParquetParsers, SchemaElement } from "hyparquet";
import type { ColumnType } from "../../model/column";
import type { StoredCells } from "../rows";
import { clockText, momentText } from "../stored-text";

/** How one Parquet type becomes text and, where it is one, a number or a date. */
export interface ParquetType {
  /** Absent for text, which is judged as in a CSV file. */
  type?: ColumnType;
  text(stored: never): string;
  value?(stored: never): number;
}

const DAY = 86_400_000;
const PER_MILLISECOND = { MILLIS: 1, MICROS: 1000, NANOS: 1_000_000 };
/** The moments that have a year of four digits. */
const [FIRST_MOMENT, LAST_MOMENT] = [Date.UTC(1000, 0, 1), Date.UTC(10_000, 0, 1) - 1];

/** Rounds to the nearest, as the reader of text does. */
const millisecondsOf = (units: bigint, each: bigint): number =>
  Number(units / each) + Math.round(Number(units % each) / Number(each));

/** Moments come as milliseconds, which spares a `Date` for every cell. */
export const PARSERS: Partial<ParquetParsers> = {
  timestampFromMilliseconds: Number,
  timestampFromMicroseconds: (micros) => millisecondsOf(micros, 1000n),
  timestampFromNanoseconds: (nanos) => millisecondsOf(nanos, 1_000_000n),
  dateFromDays: (days) => days * DAY,
};

const TEXT: ParquetType = { text: String };
const NUMBER: ParquetType = {
  type: "number",
  text: String,
  value: (stored: number) => (Number.isFinite(stored) ? stored + 0 : NaN),
};
/** An integer that is too long for a float stays text, so that its column becomes a category. */
const LONG: ParquetType = {
  type: "number",
  text: String,
  value: (stored: bigint) => (Number.isSafeInteger(Number(stored)) ? Number(stored) : NaN),
};
const FLOAT: ParquetType = {
  type: "number",
  text: (stored: number) => String(shortest(stored)),
  value: (stored: number) => NUMBER.value!(shortest(stored) as never),
};
const MOMENT: ParquetType = {
  type: "date",
  text: momentText,
  value: (stored: number) => (stored >= FIRST_MOMENT && stored <= LAST_MOMENT ? stored : NaN),
};

/** Spelt as pandas does in a CSV file, which no reader takes for a time of day. */
export function durationType(unitsPerSecond: number): ParquetType {
  return {
    text(stored: bigint) {
      const micros = Math.round(Math.abs(Number(stored)) * (1e6 / unitsPerSecond));
      const [whole, fraction] = [1000 * Math.floor(micros / 1e6), micros % 1e6];
      const decimals = fraction ? `.${String(fraction).padStart(6, "0")}` : "";
      return `${stored < 0 ? "-" : ""}${Math.floor(whole / DAY)} days ${clockText(whole % DAY)}${decimals}`;
    },
  };
}

/** Undefined for a type that no split can use, such as raw bytes or a geometry. */
export function typeOf({ type, converted_type: older, logical_type: logical }: SchemaElement): ParquetType | undefined {
  const name = logical?.type ?? older ?? "";
  if (type === "INT96" || /^(DATE|TIMESTAMP)/.test(name)) return MOMENT;
  if (name.startsWith("TIME")) {
    const unit = logical?.type === "TIME" ? logical.unit : older === "TIME_MILLIS" ? "MILLIS" : "MICROS";
    return { text: (stored: bigint | number) => clockText(Math.round(Number(stored) / PER_MILLISECOND[unit])) };
  }
  if (name === "DECIMAL" || name === "FLOAT16") return NUMBER;
  // Old writers leave text unmarked.
  if (type === "BYTE_ARRAY") return /^(STRING|UTF8|ENUM|)$/.test(name) ? TEXT : undefined;
  if (type === "FIXED_LEN_BYTE_ARRAY") return name === "UUID" ? TEXT : undefined;
  return type === "BOOLEAN" ? TEXT : type === "INT64" ? LONG : type === "FLOAT" ? FLOAT : NUMBER;
}

/** The rows of a decoded column from `start` on. */
export function storedCells(
  { type = "category", text, value }: ParquetType,
  data: DecodedArray,
  start: number = 0,
): StoredCells {
  return {
    type,
    floats: value === NUMBER.value && data instanceof Float64Array ? data.subarray(start) : undefined,
    textAt(row) {
      const stored = data[start + row];
      return stored === null || stored === undefined ? "" : text(stored as never);
    },
    valueAt(row) {
      const stored = data[start + row];
      return stored === null || stored === undefined ? NaN : value!(stored as never);
    },
  };
}

/** The shortest decimal that a 32-bit float stands for: 0.1, and not 0.10000000149. */
function shortest(float: number): number {
  const magnitude = Math.floor(Math.log10(Math.abs(float)));
  for (let digits = 6; digits <= 9; digits++) {
    const places = digits - 1 - magnitude;
    const scale = POWERS_OF_TEN[Math.abs(places)];
    const rounded = places >= 0 ? Math.round(float * scale) / scale : Math.round(float / scale) * scale;
    if (Math.fround(rounded) === float) return rounded;
  }
  return float;
}

/** Those that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
