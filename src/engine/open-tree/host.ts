import { WorkerStopped, type StartThread } from "../rpc/client";
import type { Origin } from "../files/storage";
import { InputError } from "../../protocol/errors";

/** What an open tree needs of the program that shows it. */
export interface Host {
  startThread: StartThread;
  /** It is given file names and timings, and never rows. */
  log: { info(message: string): void; error(error: Error | string): void };
}

/** A file that may change, move or go while a tree uses it. */
export interface WatchedFile {
  readonly name: string;
  /** It changes when the file is moved, as `name` may. */
  readonly path: string;
  /** False while reading it needs the user's consent. */
  isAllowed(): Promise<boolean>;
  /** A value that changes with the content. Undefined if the file is gone. */
  version(): Promise<string | undefined>;
  origin(): Promise<Origin>;
  /** Calls back when it may have changed or moved. Returns a function that stops the watch. */
  watch(listener: () => void): () => void;
}

/** What to tell the user about any failure. One that is not the input's fault is also logged. */
export function explainFailure(error: unknown, log: Host["log"]): string {
  if (error instanceof InputError) return error.message;
  log.error(error instanceof Error ? error : String(error));
  const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
  return error instanceof WorkerStopped
    ? `SplitLens's worker stopped unexpectedly (${reason}). Try again, and a new one will start.`
    : `SplitLens hit an unexpected error (${reason}). Try again. If it comes back, report it with what SplitLens: Show Log shows.`;
}

/** Logs what `work` achieved, as `word` puts it, with the time it took. */
export async function logged<Result>(
  { log }: Host,
  work: Promise<Result>,
  word: (result: Result) => string,
): Promise<Result> {
  const started = performance.now();
  const result = await work;
  log.info(`${word(result)} in ${Math.round(performance.now() - started)} ms`);
  return result;
}
