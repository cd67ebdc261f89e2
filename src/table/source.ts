import { InputError } from "../protocol/errors";

/** Some bytes of a local file, and what the file was like when it was opened. */
export interface FileAddress {
  path: string;
  start: number;
  size: number;
  opened: { size: number; mtimeMs: number };
}

/** A file's bytes, which can be read more than once. `Blob` is one. */
export interface Source {
  readonly size: number;
  /** The encoding that the user chose for it elsewhere. It replaces the guess for text that is not UTF-8. */
  readonly encoding?: string;
  /** The platform's own, by Parquet's names for them. They are several times as fast as those in JavaScript. */
  readonly decompressors?: Record<string, (input: Uint8Array, length: number) => Uint8Array>;
  /** For a local file. Another thread can read it from there, which spares copying its bytes through this one. */
  readonly address?: FileAddress;
  slice(start?: number, end?: number): Source;
  stream(): AsyncIterable<Uint8Array>;
}

export function fileChanged(): InputError {
  return new InputError("The file changed while it was being read. Try again once nothing is writing to it.");
}

export async function readBytes(source: Source): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = new Uint8Array(source.size);
  let end = 0;
  for await (const chunk of source.stream()) bytes.set(chunk, (end += chunk.length) - chunk.length);
  return bytes;
}
