import { InputError } from "./errors";
import type { Note } from "../model/note";
import type { ReadOptions } from "../model/read-options";

/**
 * The overrides that a message's last sentence suggests, with null for one whose value the user must choose.
 * Messages name them in plain words; the command line adds its flags, and the editor a button.
 */
export type Remedy = { [Option in keyof ReadOptions]?: ReadOptions[Option] | null };

export interface ReadNote extends Note {
  remedy?: Remedy;
}

/** A file that could be read with other overrides. */
export class ReadError extends InputError {
  constructor(
    message: string,
    readonly remedy: Remedy,
  ) {
    super(message, remedy.sample ?? undefined);
  }
}
