import * as vscode from "vscode";
import { explainFailure } from "../engine/open-tree/host";
import { InputError } from "../protocol/errors";
import { log } from "./log";

/** Keeps `$(icon)` and `[text](link)` in a user's text from being drawn as such by quick picks and notifications. */
export function literal(text: string): string {
  return text.replace(/(?<=[$\]])\(/g, "\u200b(");
}

export function explain(error: unknown): string {
  return explainFailure(error, log);
}

/** A fault in the input may come from how the file was read, so `openData` is offered as a button. */
export function showFailure(fileName: string, error: unknown, openData?: () => Promise<void>): void {
  const buttons = openData && error instanceof InputError ? ["Check How It Is Read"] : [];
  void vscode.window
    .showErrorMessage(literal(`${fileName}: ${explain(error)}`), ...buttons)
    .then((chosen) => (chosen ? openData?.() : undefined));
}

/** Says that a file was written. */
export function offerToOpen(message: string, target: vscode.Uri): void {
  void vscode.window
    .showInformationMessage(literal(message), "Open")
    .then((chosen) => chosen && vscode.commands.executeCommand("vscode.open", target));
}
