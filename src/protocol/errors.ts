import type { ScoringOptions } from "../model/saved/reading";

/** The failures that some caller acts on. Callers test the code, never the message. */
export type ErrorCode =
  /** The table is past a limit. The remedy has a sample that would meet it. */
  | "too-large"
  /** A workbook has several sheets of data. `sheets` lists them. */
  | "which-sheet"
  /** Nothing but identifiers was left to split on. */
  | "only-identifiers"
  | "not-a-tree-file"
  | "damaged-tree-file"
  | "newer-tree-file"
  | "data-gone"
  | "data-not-allowed"
  /** The table lacks a column that the tree asks about, or has it as another type. */
  | "data-mismatch"
  /** A query needs rows or a recipe, and the tree has none. */
  | "needs-rows"
  | "needs-recipe";

/**
 * The overrides that a message's last sentence suggests, with null for one whose value the user must choose.
 * Messages name them in plain words; the command line adds its flags, and the editor a button.
 */
export type Remedy = { [Option in keyof ScoringOptions]?: ScoringOptions[Option] | null };

/** Plain data, so that it crosses threads. */
export interface ErrorDetails {
  code?: ErrorCode;
  /** What is wrong, without the advice that the message adds. */
  finding?: string;
  remedy?: Remedy;
  /** The columns at fault. */
  columns?: string[];
  sheets?: { name: string; rows: number; columns: number }[];
}

/** A problem with the user's file or choices. Its message is shown as it is, so it says what to do next. */
export class InputError extends Error {
  override readonly name = "InputError";

  constructor(
    message: string,
    readonly details: ErrorDetails = {},
  ) {
    super(message);
  }
}

/** Empty for anything but an `InputError`. */
export function detailsOf(error: unknown): ErrorDetails {
  return error instanceof InputError ? error.details : {};
}

export function outOfMemory(): InputError {
  return new InputError(
    "SplitLens ran out of memory. Set max-depth or max-leaves, or use a random sample of the rows.",
  );
}

/** JavaScript's limits on memory, as messages that say what to do. Any other error stays as it is. */
export function withLimitsExplained(error: Error): Error {
  if ("code" in error && error.code === "ERR_WORKER_OUT_OF_MEMORY") return outOfMemory();
  if (!(error instanceof RangeError)) return error;
  if (/allocation failed/.test(error.message)) return outOfMemory();
  return /string length/.test(error.message)
    ? new InputError(
        "The result is past the limit of 512 MB of text. Make the tree smaller with max-depth or max-leaves.",
      )
    : error;
}
