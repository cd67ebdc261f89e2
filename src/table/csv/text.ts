import { InputError } from "../../protocol/errors";

/** Small enough that a piece's cells never leave the garbage collector's young generation, where freeing is cheap. */
const PIECE_BYTES = 1 << 15;

export interface TextPiece {
  text: string;
  /** The share of the file's bytes read so far. */
  done: number;
}

export class UndecodableBytes extends Error {
  constructor(readonly bytes: Uint8Array) {
    super("The bytes are not text in this encoding.");
  }
}

export function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
  } catch {
    throw new InputError(`"${encoding}" is not a known encoding. Try utf-8, utf-16le or windows-1252.`);
  }
}

/** Streams a file as text, without its byte order mark. `bytesBefore` count as read, in its progress. */
export async function* readText(
  source: { size: number; stream(): AsyncIterable<Uint8Array> | Iterable<Uint8Array> },
  encoding: string,
  bytesBefore: number = 0,
): AsyncGenerator<TextPiece> {
  const decoder = decoderFor(encoding);
  // UTF-8 decodes several times faster outside streaming mode, so its pieces are cut between characters instead.
  const stream = decoder.encoding !== "utf-8";
  let held: Uint8Array = new Uint8Array();
  let read = bytesBefore;
  let started = false;
  for await (const chunk of source.stream()) {
    for (let start = 0; start < chunk.length; start += PIECE_BYTES) {
      const piece = chunk.subarray(start, start + PIECE_BYTES);
      const bytes = held.length > 0 ? concatenate(held, piece) : piece;
      const end = stream ? bytes.length : lastUtf8Boundary(bytes);
      const text = decode(decoder, bytes.subarray(0, end), stream);
      // UTF-16 without a byte order mark can be valid UTF-8, with a NUL beside each letter.
      if (!started && !stream && /^.?\0/s.test(text)) throw new UndecodableBytes(bytes);
      held = bytes.slice(end);
      read += piece.length;
      yield { text: started ? text : text.replace(/^\ufeff+/, ""), done: read / (bytesBefore + source.size) };
      started ||= text !== "";
    }
  }
  const rest = decode(decoder, held, false);
  yield { text: started ? rest : rest.replace(/^\ufeff/, ""), done: 1 };
}

function decode(decoder: TextDecoder, bytes: Uint8Array, stream: boolean): string {
  try {
    return decoder.decode(bytes, { stream });
  } catch {
    throw new UndecodableBytes(bytes);
  }
}

/** The end of the bytes, or the start of a last character that may be unfinished. */
function lastUtf8Boundary(bytes: Uint8Array): number {
  for (let index = bytes.length - 1; index >= Math.max(0, bytes.length - 3) && bytes[index] >= 0x80; index--) {
    if (bytes[index] >= 0xc0) return index;
  }
  return bytes.length;
}

export function concatenate(...pieces: Uint8Array[]): Uint8Array {
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let end = 0;
  for (const piece of pieces) bytes.set(piece, (end += piece.length) - piece.length);
  return bytes;
}
