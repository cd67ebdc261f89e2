// A string holds at most 512 MB, so text that grows with a tree or a table is made and written a piece at a time.

const PIECE_LENGTH = 1 << 16;

/** Joins short texts into pieces that are long enough to be worth a write. */
export function* inPieces(texts: Iterable<string>): Generator<string> {
  let piece = "";
  for (const text of texts) {
    if ((piece += text).length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  if (piece !== "") yield piece;
}

export function* withLineEnds(lines: Iterable<string>): Generator<string> {
  for (const line of lines) yield `${line}\n`;
}

/** What `JSON.stringify` gives for plain data, in short texts. Any iterable stands for an array. */
export function* jsonTexts(value: unknown): Generator<string> {
  if (typeof value !== "object" || value === null) return yield JSON.stringify(value) ?? "null";
  const isList = Symbol.iterator in value;
  let comma = "";
  yield isList ? "[" : "{";
  if (isList) {
    for (const item of value as Iterable<unknown>) {
      // An item is short, unless it is a whole tree.
      if (item instanceof Object && "nodes" in item) yield* prefixed(comma, jsonTexts(item));
      else yield comma + (JSON.stringify(item) ?? "null");
      comma = ",";
    }
  } else {
    for (const [key, field] of Object.entries(value)) {
      if (field === undefined) continue;
      yield* prefixed(`${comma}${JSON.stringify(key)}:`, jsonTexts(field));
      comma = ",";
    }
  }
  yield isList ? "]" : "}";
}

export function* prefixed(first: string, rest: Iterable<string>): Generator<string> {
  yield first;
  yield* rest;
}
