import * as vscode from "vscode";

/** The SplitLens output channel. It names files and says how long work took, and holds no rows. */
export const log = vscode.window.createOutputChannel("SplitLens", { log: true });
