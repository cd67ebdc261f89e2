import { InputError } from "../protocol/errors";

/** A file's bytes, which can be read more than once. `Blob` is one. */
export interface Source {
  readonly size: number;
  slice(start?: number, end?: number): Source;
  stream(): AsyncIterable<Uint8Array>;
}

export function fileChanged(): InputError {
  return new InputError("The file changed while it was being read. Try again once nothing is writing to it.");
}
