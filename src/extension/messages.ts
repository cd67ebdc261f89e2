import * as vscode from "vscode";
import { WorkerStopped } from "../engine/rpc/client";
import { countOf } from "../wording/format";
import { InputError } from "../protocol/errors";
import { log } from "./log";

/** Keeps `$(icon)` and `[text](link)` in a user's text from being drawn as such by quick picks and notifications. */
export function literal(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, "\u200b(");
}

/** What to tell the user about any failure. */
export function explain(error: unknown): string {
  if (error instanceof InputError) return error.message;
  log.error(error instanceof Error ? error : String(error));
  const reason = (error instanceof Error ? error.message : String(error)).replace(/\.$/, "");
  return error instanceof WorkerStopped
    ? `SplitLens's worker stopped unexpectedly (${reason}). Try again, and a new one will start.`
    : `SplitLens hit an unexpected error (${reason}). Try again. If it comes back, report it with what SplitLens: Show Log shows.`;
}

export function suggestsSample(error: unknown): error is InputError & { suggestedSample: number } {
  return error instanceof InputError && error.suggestedSample !== undefined;
}

/** A fault in the input may come from how the file was read, so `openData` is offered as a button. */
export function showFailure(fileName: string, error: unknown, openData?: () => Promise<void>): void {
  const buttons = openData && error instanceof InputError ? ["Check How It Is Read"] : [];
  void vscode.window
    .showErrorMessage(literal(`${fileName}: ${explain(error)}`), ...buttons)
    .then((chosen) => (chosen ? openData?.() : undefined));
}

/** Says why a table is too large, and resolves to whether the user wants the suggested sample. */
export async function offerSample(fileName: string, error: InputError & { suggestedSample: number }): Promise<boolean> {
  const offer = `Use a Random Sample of ${countOf(error.suggestedSample, "Row")}`;
  return (await vscode.window.showErrorMessage(literal(`${fileName}: ${error.message}`), offer)) === offer;
}

/** Says that a file was written. */
export function offerToOpen(message: string, target: vscode.Uri): void {
  void vscode.window
    .showInformationMessage(literal(message), "Open")
    .then((chosen) => chosen && vscode.commands.executeCommand("vscode.open", target));
}
