import { damaged } from "../refusals";

/** What a pickle holds. Lists, tuples and sets are arrays, and every other kind of object is a `PyObject`. */
export type PyValue = null | boolean | number | string | Uint8Array | PyValue[] | Map<PyValue, PyValue> | PyObject;

/** A record of how Python would make an object. It is only ever read: nothing that it names is looked up or called. */
export class PyObject {
  /** What the object would be given once it was made, which is most often a dictionary of its attributes. */
  state?: PyValue;

  /** Without `args`, it is the class or function itself. */
  constructor(
    readonly module: string,
    readonly name: string,
    readonly args?: PyValue[],
  ) {}

  /** The package that it comes from, such as "sklearn". */
  get library(): string {
    return this.module.split(".", 1)[0];
  }

  /** An attribute; undefined if it is absent or None. */
  get(attribute: string): Exclude<PyValue, null> | undefined {
    return (this.state instanceof Map ? this.state.get(attribute) : undefined) ?? undefined;
  }

  /** An attribute that must be an object. */
  object(attribute: string): PyObject {
    return objectOf(this.get(attribute), attribute);
  }
}

export function objectOf(value: PyValue | undefined, what: string): PyObject {
  if (value instanceof PyObject) return value;
  throw damaged(`its ${what} is missing`);
}

export function listOf(value: PyValue | undefined, what: string): PyValue[] {
  if (Array.isArray(value)) return value;
  throw damaged(`its ${what} is not a list`);
}

/** Older protocols write bytes as a call that would encode text, and a bytearray as a call on those. */
export function bytesOf(value: PyValue | undefined): Uint8Array | undefined {
  const inner = value instanceof PyObject && value.name === "bytearray" ? value.args?.[0] : value;
  if (inner instanceof Uint8Array) return inner;
  if (!(inner instanceof PyObject)) return undefined;
  if (inner.name === "bytes" && inner.args?.length === 0) return new Uint8Array();
  const text = inner.name === "encode" && inner.args?.[0];
  if (typeof text !== "string") return undefined;
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
