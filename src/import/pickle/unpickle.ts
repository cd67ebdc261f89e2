import { ByteReader, READERS } from "../byte-reader";
import { checkLimit, damaged, LIMITS, unsupported } from "../refusals";
import { dtypeOf, sizeOfShape } from "./numpy";
import { listOf, objectOf, PyObject, type PyValue } from "./values";

/**
 * Reads a pickle, or a joblib file, as inert data. Where Python would import a name and call it, this only records the
 * name and the arguments. Opcodes go by their names in Python's `pickletools`.
 */
export function unpickle(bytes: Uint8Array): PyValue {
  return new Unpickler(new ByteReader(bytes), { opcodes: 0 }, 0).load();
}

class Unpickler {
  private stack: PyValue[] = [];
  /** The stacks that each MARK set aside. */
  private readonly outer: PyValue[][] = [];
  private readonly memo = new Map<number, PyValue>();

  constructor(
    private readonly reader: ByteReader,
    private readonly used: { opcodes: number },
    private readonly depth: number,
  ) {}

  load(): PyValue {
    checkLimit(this.depth, LIMITS.nesting, "levels of nesting");
    for (;;) {
      checkLimit(++this.used.opcodes, LIMITS.values, "values");
      const opcode = String.fromCharCode(this.reader.byte());
      if (opcode === ".") return this.pop();
      if (this.change(opcode)) continue;
      // Making a value may bring an outer stack back, so that comes first.
      const value = this.make(opcode);
      this.stack.push(value);
    }
  }

  /** Follows an opcode that makes no new value. False for any other. */
  private change(opcode: string): boolean {
    const { reader, memo } = this;
    // prettier-ignore
    switch (opcode) {
      case "\x80": /* PROTO */ reader.skip(1); break;
      case "\x95": /* FRAME */ reader.skip(8); break;
      case "\x98": /* READONLY_BUFFER */ break;
      case "(": /* MARK */ this.outer.push(this.stack); this.stack = []; break;
      case "0": /* POP */ this.pop(); break;
      case "1": /* POP_MARK */ this.popToMark(); break;
      case "p": /* PUT */ memo.set(Number(reader.line()), this.top()); break;
      case "q": /* BINPUT */ memo.set(reader.byte(), this.top()); break;
      case "r": /* LONG_BINPUT */ memo.set(this.uint32(), this.top()); break;
      case "\x94": /* MEMOIZE */ memo.set(memo.size, this.top()); break;
      case "a": /* APPEND */ this.append(this.popSome(1)); break;
      case "e": /* APPENDS */
      case "\x90": /* ADDITEMS */ this.append(this.popToMark()); break;
      case "s": /* SETITEM */ this.setItems(this.popSome(2)); break;
      case "u": /* SETITEMS */ this.setItems(this.popToMark()); break;
      case "b": /* BUILD */ this.build(this.pop()); break;
      default: return false;
    }
    return true;
  }

  private make(opcode: string): PyValue {
    const { reader } = this;
    // prettier-ignore
    switch (opcode) {
      case "N": /* NONE */ return null;
      case "\x88": /* NEWTRUE */ return true;
      case "\x89": /* NEWFALSE */ return false;
      case "K": /* BININT1 */ return reader.byte();
      case "M": /* BININT2 */ return reader.view.getUint16(reader.skip(2), true);
      case "J": /* BININT */ return reader.view.getInt32(reader.skip(4), true);
      case "\x8a": /* LONG1 */ return integerOf(reader.take(reader.byte()));
      case "\x8b": /* LONG4 */ return integerOf(reader.take(this.uint32()));
      case "G": /* BINFLOAT */ return reader.view.getFloat64(reader.skip(8));
      case "I": /* INT */
      case "L": /* LONG */
      case "F": /* FLOAT */ return numberOf(reader.line());
      case "\x8c": /* SHORT_BINUNICODE */ return reader.text(reader.byte());
      case "X": /* BINUNICODE */ return reader.text(this.uint32());
      case "\x8d": /* BINUNICODE8 */ return reader.text(this.uint64());
      case "V": /* UNICODE */ return this.escapedLine();
      case "C": /* SHORT_BINBYTES */ return reader.take(reader.byte());
      case "B": /* BINBYTES */ return reader.take(this.uint32());
      case "\x8e": /* BINBYTES8 */
      case "\x96": /* BYTEARRAY8 */ return reader.take(this.uint64());
      case "]": /* EMPTY_LIST */
      case ")": /* EMPTY_TUPLE */
      case "\x8f": /* EMPTY_SET */ return [];
      case "l": /* LIST */
      case "t": /* TUPLE */
      case "\x91": /* FROZENSET */ return this.popToMark();
      case "\x85": /* TUPLE1 */ return this.popSome(1);
      case "\x86": /* TUPLE2 */ return this.popSome(2);
      case "\x87": /* TUPLE3 */ return this.popSome(3);
      case "}": /* EMPTY_DICT */ return new Map();
      case "d": /* DICT */ return withItems(new Map(), this.popToMark());
      case "2": /* DUP */ return this.top();
      case "g": /* GET */ return this.recall(Number(reader.line()));
      case "h": /* BINGET */ return this.recall(reader.byte());
      case "j": /* LONG_BINGET */ return this.recall(this.uint32());
      case "c": /* GLOBAL */ return new PyObject(reader.line(), reader.line());
      case "\x93": /* STACK_GLOBAL */ return globalOf(this.popSome(2));
      case "R": /* REDUCE */
      case "\x81": /* NEWOBJ */ return callOf(this.popSome(2));
      case "\x92": /* NEWOBJ_EX */ return callOf(this.popSome(3));
      case "S": /* STRING */
      case "T": /* BINSTRING */
      case "U": /* SHORT_BINSTRING */ throw unsupported("a pickle from Python 2", "Save it again with Python 3.");
      case "P": /* PERSID */
      case "Q": /* BINPERSID */
      case "\x97": /* NEXT_BUFFER */ throw unsupported("a pickle that keeps some of its data in other files");
      default: throw damaged(`byte ${reader.position} is not part of a pickle`);
    }
  }

  private uint32(): number {
    return this.reader.view.getUint32(this.reader.skip(4), true);
  }

  private uint64(): number {
    return READERS.BigUint64(this.reader.view, this.reader.skip(8), true);
  }

  /** A line of Latin-1, in which other characters are written `\uXXXX` or `\UXXXXXXXX`. */
  private escapedLine(): string {
    const start = this.reader.position;
    this.reader.line();
    const units = Uint16Array.from(this.reader.bytes.subarray(start, this.reader.position - 1));
    return new TextDecoder("utf-16le")
      .decode(units)
      .replace(/\\u([\da-f]{4})|\\U(000[\da-f]{5}|0010[\da-f]{4})/g, (_, short, long) =>
        String.fromCodePoint(parseInt(short ?? long, 16)),
      );
  }

  private top(): PyValue {
    if (this.stack.length === 0) throw outOfOrder();
    return this.stack[this.stack.length - 1];
  }

  private pop(): PyValue {
    return this.popSome(1)[0];
  }

  private popSome(count: number): PyValue[] {
    if (this.stack.length < count) throw outOfOrder();
    return this.stack.splice(-count);
  }

  private popToMark(): PyValue[] {
    const items = this.stack;
    if (this.outer.length === 0) throw outOfOrder();
    this.stack = this.outer.pop()!;
    return items;
  }

  private recall(key: number): PyValue {
    const value = this.memo.get(key);
    if (value === undefined) throw outOfOrder();
    return value;
  }

  // No model keeps what predicting needs in a subclass of list or dict, so items of other objects are dropped.

  private append(items: PyValue[]): void {
    const list = this.top();
    if (Array.isArray(list)) for (const item of items) list.push(item);
  }

  private setItems(items: PyValue[]): void {
    const map = this.top();
    if (map instanceof Map) withItems(map, items);
  }

  /** joblib puts an array's content right after the object that describes it, between the opcodes. */
  private build(state: PyValue): void {
    const object = objectOf(this.top(), "object");
    object.state = state;
    if (object.name !== "NumpyArrayWrapper") return;
    const { reader } = this;
    const [shape = null, dtype = null] = [object.get("shape"), object.get("dtype")];
    const { kind, size } = dtypeOf(dtype);
    if (kind === "O") this.stack[this.stack.length - 1] = new Unpickler(reader, this.used, this.depth + 1).load();
    else {
      if (object.get("numpy_array_alignment_bytes") !== undefined) reader.skip(reader.byte());
      const args = [reader.take(sizeOfShape(shape) * size), dtype, shape, object.get("order") ?? null];
      this.stack[this.stack.length - 1] = new PyObject("numpy", "_frombuffer", args);
    }
  }
}

function outOfOrder(): Error {
  return damaged("its pickle refers to a value that is not there");
}

function withItems(map: Map<PyValue, PyValue>, items: PyValue[]): Map<PyValue, PyValue> {
  for (let i = 0; i + 1 < items.length; i += 2) map.set(items[i], items[i + 1]);
  return map;
}

/** Little-endian, in two's complement. */
function integerOf(bytes: Uint8Array): number {
  const isNegative = bytes.at(-1)! >= 128;
  const size = bytes.reduceRight((sum, byte) => sum * 256 + (isNegative ? 255 - byte : byte), 0);
  return isNegative ? -size - 1 : size;
}

function numberOf(text: string): number | boolean {
  return text === "00" || text === "01" ? text === "01" : parseFloat(text.replace("inf", "Infinity"));
}

function globalOf([module, name]: PyValue[]): PyObject {
  if (typeof module !== "string" || typeof name !== "string") throw damaged("a class has no name");
  return new PyObject(module, name);
}

function callOf([callee, given]: PyValue[]): PyObject {
  const args = listOf(given, "call");
  const called = objectOf(callee, "class");
  // Protocols 0 and 1 make an object through a helper that takes its class.
  const { module, name } = called.name === "_reconstructor" ? objectOf(args[0], "class") : called;
  return new PyObject(module, name, args);
}
