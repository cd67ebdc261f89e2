import type { Note } from "../model/note";
import { InputError, type Remedy } from "./errors";

export interface ReadNote extends Note {
  remedy?: Remedy;
}

/** A file that could be read with other overrides. */
export class ReadError extends InputError {
  constructor(message: string, remedy: Remedy) {
    super(message, { remedy, code: remedy.sample ? "too-large" : undefined });
  }
}
