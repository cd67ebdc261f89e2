/** A problem with the user's file or choices. Its message is shown as it is, so it says what to do next. */
export class InputError extends Error {
  override readonly name = "InputError";

  /** @param suggestedSample Set when the table is past a limit that a sample of this many rows would meet. */
  constructor(
    message: string,
    readonly suggestedSample?: number,
  ) {
    super(message);
  }
}

/** The finding of a fit that has nothing to split on. The editor knows it by these words, and offers a button. */
export const ONLY_IDENTIFIERS = "the only ones that vary look like identifiers.";
