import { readNumbers, type NumberType } from "../byte-reader";
import { damaged, quote, unsupported, wholeNumber } from "../refusals";
import { bytesOf, listOf, objectOf, PyObject, type PyValue } from "./values";

const NUMBER_TYPES = new Map<string, NumberType>([
  ["b1", "Uint8"],
  ["i1", "Int8"],
  ["i2", "Int16"],
  ["i4", "Int32"],
  ["i8", "BigInt64"],
  ["u1", "Uint8"],
  ["u2", "Uint16"],
  ["u4", "Uint32"],
  ["u8", "BigUint64"],
  ["f4", "Float32"],
  ["f8", "Float64"],
]);

interface Dtype {
  /** NumPy's letter: `f` for floats, `U` for text, `O` for objects, `V` for records, and so on. */
  kind: string;
  /** In bytes. */
  size: number;
  littleEndian: boolean;
  /** For records: each field's type and offset. */
  fields?: Map<PyValue, PyValue>;
}

export function dtypeOf(value: PyValue | undefined): Dtype {
  const { args, state } = objectOf(value, "array type");
  const [, order, , , fields] = listOf(state, "array type");
  const [, kind, count] = (typeof args?.[0] === "string" && /^([a-zA-Z])(\d+)$/.exec(args[0])) || [];
  if (!kind) throw damaged("an array has no type");
  const size = Number(count) * (kind === "U" ? 4 : 1);
  return { kind, size, littleEndian: order !== ">", fields: fields instanceof Map ? fields : undefined };
}

export function sizeOfShape(shape: PyValue | undefined): number {
  return listOf(shape, "array shape").reduce<number>((size, side) => size * wholeNumber(side, "an array's size"), 1);
}

/** A pickled NumPy array or scalar. Its content is checked against its shape, and decoded on demand. */
export class NumpyArray {
  readonly shape: number[];
  readonly length: number;
  private readonly dtype: Dtype;
  private readonly content: Uint8Array | PyValue[];

  constructor(value: PyValue | undefined, what: string) {
    const { shape, dtype, content, isFortran } = partsOf(objectOf(value, what));
    this.length = sizeOfShape(shape);
    this.shape = shape as number[];
    this.dtype = dtypeOf(dtype);
    const hasObjects = this.dtype.kind === "O";
    this.content = hasObjects ? listOf(content, what) : (bytesOf(content) ?? []);
    const isWhole = this.content.length === this.length * (hasObjects ? 1 : this.dtype.size);
    if (!isWhole || this.dtype.size === 0) throw damaged(`its ${what} is not as long as it says`);
    if (isFortran && !hasObjects && this.shape.filter((side) => side > 1).length > 1)
      throw damaged(`its ${what} is in column order`);
  }

  /** The names of a record's fields. */
  get fields(): PyValue[] {
    return [...(this.dtype.fields?.keys() ?? [])];
  }

  numbers(): Float64Array {
    return this.read(this.dtype, 0);
  }

  /** One field of every record. */
  field(name: string): Float64Array {
    const [dtype, offset] = listOf(this.dtype.fields?.get(name), name);
    return this.read(dtypeOf(dtype), wholeNumber(offset, "a field's place"));
  }

  items(): PyValue[] {
    const { content, dtype, length } = this;
    if (Array.isArray(content)) return content;
    if (dtype.kind === "b") return Array.from(content, Boolean);
    if (dtype.kind !== "U") return Array.from(this.numbers());
    const letters = (offset: number): Float64Array => this.read({ ...dtype, kind: "u", size: 4 }, offset);
    const texts = new Array<string>(length).fill("");
    for (let offset = 0; length > 0 && offset < dtype.size; offset += 4)
      letters(offset).forEach((point, at) => {
        if (point > 0) texts[at] += String.fromCodePoint(point > 0x10ffff ? 0xfffd : point);
      });
    return texts;
  }

  private read({ kind, size, littleEndian }: Dtype, start: number): Float64Array {
    const { content, length: count } = this;
    const type = NUMBER_TYPES.get(kind + size);
    if (!type || Array.isArray(content)) throw unsupported(`an array of NumPy's type ${quote(kind + size)}`);
    if (start + size > this.dtype.size) throw damaged("a field lies outside its record");
    const view = new DataView(content.buffer, content.byteOffset, content.length);
    return readNumbers(view, type, { start, count, stride: this.dtype.size, littleEndian });
  }
}

function partsOf({ name, args = [], state }: PyObject): Record<"shape" | "dtype" | "content" | "isFortran", PyValue> {
  if (name === "scalar") return { shape: [], dtype: args[0], content: args[1], isFortran: false };
  if (name === "_frombuffer") return { shape: args[2], dtype: args[1], content: args[0], isFortran: args[3] !== "C" };
  const [, shape, dtype, isFortran, content] = listOf(state, "array");
  return { shape, dtype, content, isFortran };
}

/** A value as Python's own, if it is a NumPy scalar. */
export function plain(value: PyValue | undefined): PyValue | undefined {
  return value instanceof PyObject && value.name === "scalar" ? new NumpyArray(value, "number").items()[0] : value;
}

/** The items of a list or an array. */
export function itemsOf(value: PyValue | undefined, what: string): PyValue[] {
  return Array.isArray(value) ? value : new NumpyArray(value, what).items();
}

/** Names, classes or categories, as the cells of a table would have them. */
export function textsOf(value: PyValue | undefined, what: string): string[] {
  return itemsOf(value, what).map((item) => cellOf(plain(item), what));
}

export function cellOf(value: unknown, what: string): string {
  if (typeof value === "boolean") return value ? "True" : "False";
  if (typeof value === "string" || typeof value === "number") return String(value);
  if (value === null) return "";
  throw unsupported(`${what} that are neither text nor numbers`);
}
