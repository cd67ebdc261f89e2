import type { ColumnOverride, LiteralPart, ReadOptions } from "../../model/read-options";

/** The overrides after a change. An undefined one is worked out from the file again. */
export function changed(read: ReadOptions, change: ReadOptions): ReadOptions {
  const types = change.types?.reduce((all, override) => withType(all, override.column, override), read).types;
  const literal = change.literal && [...new Set([...(read.literal ?? []), ...change.literal])];
  return { ...read, ...change, types: types ?? read.types, literal: literal ?? read.literal };
}

export function withoutLiteral(read: ReadOptions, part: LiteralPart): ReadOptions {
  const literal = read.literal?.filter((other) => other !== part);
  return { ...read, literal: literal?.length ? literal : undefined };
}

export function withType(
  read: ReadOptions,
  column: string,
  override: Omit<ColumnOverride, "column"> | undefined,
): ReadOptions {
  const types = [
    ...(read.types ?? []).filter((other) => other.column !== column),
    ...(override ? [{ ...override, column }] : []),
  ];
  return { ...read, types: types.length > 0 ? types : undefined };
}
