import * as vscode from "vscode";
import type { Job } from "../runtime/job";
import { literal } from "./messages";

/** Work quicker than this shows nothing, instead of a flash. */
const PATIENCE_MS = 300;

/** Runs work under a notification with a Cancel button. Resolves to undefined if it is cancelled. */
export async function withProgress<Result>(
  title: string,
  work: (job: Job) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const cancelled = new Promise<undefined>((resolve) => (controller.signal.onabort = () => resolve(undefined)));
  let bar: vscode.Progress<{ increment: number }> | undefined;
  let shown = 0;
  const onProgress: Job["onProgress"] = (_stage, done) => {
    if (!bar || done <= shown) return;
    bar.report({ increment: (done - shown) * 100 });
    shown = done;
  };
  const result = Promise.race([cancelled, work({ signal: controller.signal, onProgress })]);
  const timer = setTimeout(() => {
    const options = { title: literal(title), location: vscode.ProgressLocation.Notification, cancellable: true };
    void vscode.window.withProgress(options, (progress, token) => {
      bar = progress;
      token.onCancellationRequested(() => controller.abort());
      return Promise.allSettled([result]);
    });
  }, PATIENCE_MS);
  return result.finally(() => clearTimeout(timer));
}
