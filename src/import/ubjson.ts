import { ByteReader, READERS, readNumbers, type NumberType } from "./byte-reader";
import { checkLimit, damaged, LIMITS, wholeNumber } from "./refusals";

const NUMBERS: Record<string, [NumberType, number] | undefined> = {
  i: ["Int8", 1],
  U: ["Uint8", 1],
  I: ["Int16", 2],
  l: ["Int32", 4],
  L: ["BigInt64", 8],
  d: ["Float32", 4],
  D: ["Float64", 8],
};

/** Reads Universal Binary JSON as `JSON.parse` reads JSON, except that a packed array gives a `Float64Array`. */
export function parseUbjson(bytes: Uint8Array): unknown {
  const reader = new ByteReader(bytes);
  let values = 0;
  const marker = (): string => String.fromCharCode(reader.byte());
  const takes = (wanted: string): boolean => bytes[reader.position] === wanted.charCodeAt(0) && reader.skip(1) >= 0;

  function number(mark: string): number {
    const found = NUMBERS[mark];
    if (!found) throw damaged(`byte ${reader.position} starts no value`);
    return READERS[found[0]](reader.view, reader.skip(found[1]), false);
  }
  const length = (): number => wholeNumber(number(marker()), "a length");

  function value(mark: string, depth: number): unknown {
    checkLimit(++values, LIMITS.values, "values");
    checkLimit(depth, LIMITS.nesting, "levels of nesting");
    if (mark === "Z") return null;
    if (mark === "T" || mark === "F") return mark === "T";
    if (mark === "C") return marker();
    if (mark === "S") return reader.text(length());
    if (mark !== "[" && mark !== "{") return number(mark);

    const type = takes("$") ? marker() : undefined;
    const count = takes("#") ? length() : undefined;
    if (type && count === undefined) throw damaged("a packed array has no length");
    const packed = mark === "[" && type && NUMBERS[type];
    if (packed) {
      const [name, stride] = packed;
      return readNumbers(reader.view, name, {
        start: reader.skip(count! * stride),
        count: count!,
        stride,
        littleEndian: false,
      });
    }
    const hasMore = (done: number): boolean => (count === undefined ? !takes(mark === "[" ? "]" : "}") : done < count);
    const item = (): unknown => value(type ?? marker(), depth + 1);
    const items: unknown[] = [];
    while (hasMore(items.length)) items.push(mark === "[" ? item() : [reader.text(length()), item()]);
    return mark === "[" ? items : Object.fromEntries(items as [string, unknown][]);
  }
  return value(marker(), 0);
}
