import { damaged } from "./refusals";

const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

export type NumberType =
  "Int8" | "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32" | "BigInt64" | "BigUint64" | "Float32" | "Float64";

/** Reads forwards through bytes, and refuses to pass their end. So no length that a file states can cost memory. */
export class ByteReader {
  position = 0;
  readonly view: DataView;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Moves past some bytes, and gives their position. */
  skip(length: number): number {
    if (!(length >= 0 && length <= this.bytes.length - this.position)) throw damaged("it ends too soon");
    return (this.position += length) - length;
  }

  byte(): number {
    return this.bytes[this.skip(1)];
  }

  take(length: number): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.position);
  }

  text(length: number): string {
    const bytes = this.take(length);
    if (length > 2 ** 29 - 24) throw damaged("it has text too long to hold");
    return UTF8.decode(bytes);
  }

  /** The text up to the next line feed, which is passed too. */
  line(): string {
    const text = this.text(this.bytes.indexOf(10, this.position) - this.position);
    this.position++;
    return text;
  }
}

/** `count` numbers that lie `stride` bytes apart. The caller has checked that the view holds them. */
export function readNumbers(
  view: DataView,
  type: NumberType,
  { start, count, stride, littleEndian }: { start: number; count: number; stride: number; littleEndian: boolean },
): Float64Array {
  const numbers = new Float64Array(count);
  const read = READERS[type];
  for (let i = 0; i < count; i++) numbers[i] = read(view, start + i * stride, littleEndian);
  return numbers;
}

export const READERS: Record<NumberType, (view: DataView, at: number, littleEndian: boolean) => number> = {
  Int8: (view, at) => view.getInt8(at),
  Uint8: (view, at) => view.getUint8(at),
  Int16: (view, at, little) => view.getInt16(at, little),
  Uint16: (view, at, little) => view.getUint16(at, little),
  Int32: (view, at, little) => view.getInt32(at, little),
  Uint32: (view, at, little) => view.getUint32(at, little),
  // In halves, since a BigInt for every number would be slow.
  BigInt64: (view, at, little) =>
    view.getInt32(at + (little ? 4 : 0), little) * 2 ** 32 + view.getUint32(at + (little ? 0 : 4), little),
  BigUint64: (view, at, little) =>
    view.getUint32(at + (little ? 4 : 0), little) * 2 ** 32 + view.getUint32(at + (little ? 0 : 4), little),
  Float32: (view, at, little) => view.getFloat32(at, little),
  Float64: (view, at, little) => view.getFloat64(at, little),
};
