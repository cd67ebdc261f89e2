import * as vscode from "vscode";

/** The SplitLens output channel. It names files and says how long work took, and holds no rows. */
export const log = vscode.window.createOutputChannel("SplitLens", { log: true });

/** Logs what `work` achieved, as `word` puts it, with the time it took. */
export async function logged<Result>(work: Promise<Result>, word: (result: Result) => string): Promise<Result> {
  const started = performance.now();
  const result = await work;
  log.info(`${word(result)} in ${Math.round(performance.now() - started)} ms`);
  return result;
}
