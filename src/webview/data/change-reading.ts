import type { ColumnType } from "../../model/column";
import type { LiteralPart, ReadOptions } from "../../model/read-options";

/** The overrides after a change. An undefined one is worked out from the file again. */
export function changed(read: ReadOptions, change: ReadOptions): ReadOptions {
  const types = change.types?.reduce((all, { column, type }) => withType(all, column, type), read).types;
  const literal = change.literal && [...new Set([...(read.literal ?? []), ...change.literal])];
  return { ...read, ...change, types: types ?? read.types, literal: literal ?? read.literal };
}

export function withoutLiteral(read: ReadOptions, part: LiteralPart): ReadOptions {
  const literal = read.literal?.filter((other) => other !== part);
  return { ...read, literal: literal?.length ? literal : undefined };
}

export function withType(read: ReadOptions, column: string, type: ColumnType | undefined): ReadOptions {
  const types = [...(read.types ?? []).filter((other) => other.column !== column), ...(type ? [{ column, type }] : [])];
  return { ...read, types: types.length > 0 ? types : undefined };
}
