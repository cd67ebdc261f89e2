import type { FileMetaData } from "hyparquet";

/** Positions of fields, and a type's number, in Arrow's Message.fbs and Schema.fbs. */
const [MESSAGE_HEADER, SCHEMA_FIELDS, FIELD_KIND, FIELD_TYPE, DURATION_UNIT] = [2, 1, 2, 3, 0];
const DURATION = 18;
const MILLISECOND = 1;
/** A continuation mark and a length come before the message. */
const PREFIX_BYTES = 8;

/**
 * For each column of durations, by position, how many of its units make a second. Parquet has no such type, so pandas
 * and polars write integers, each in a unit of its own, and name that only in an Arrow schema beside them.
 */
export function durationUnits({ key_value_metadata: pairs }: FileMetaData): Map<number, number> {
  const encoded = pairs?.find(({ key }) => key === "ARROW:schema")?.value;
  try {
    return encoded ? unitsIn(encoded) : new Map();
  } catch {
    // The file is whole without this schema.
    return new Map();
  }
}

function unitsIn(encoded: string): Map<number, number> {
  const units = new Map<number, number>();
  const view = new DataView(Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0)).buffer);
  const follow = (at: number): number => at + view.getUint32(at, true);
  /** Where a table keeps one of its fields, or zero if that has its default. */
  const fieldOf = (table: number, index: number): number => {
    const [layout, slot] = [table - view.getInt32(table, true), 4 + 2 * index];
    const offset = slot < view.getUint16(layout, true) ? view.getUint16(layout + slot, true) : 0;
    return offset && table + offset;
  };
  const message = follow(view.getInt32(0) === -1 ? PREFIX_BYTES : PREFIX_BYTES / 2);
  const fields = follow(fieldOf(follow(fieldOf(message, MESSAGE_HEADER)), SCHEMA_FIELDS));
  for (let column = 0; column < view.getUint32(fields, true); column++) {
    const field = follow(fields + 4 + 4 * column);
    if (view.getUint8(fieldOf(field, FIELD_KIND)) !== DURATION) continue;
    const unit = fieldOf(follow(fieldOf(field, FIELD_TYPE)), DURATION_UNIT);
    units.set(column, 1000 ** (unit ? view.getUint16(unit, true) : MILLISECOND));
  }
  return units;
}
