import * as vscode from "vscode";
import { webThreads } from "../engine/rpc/web-thread";
import { start } from "./main";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const script = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, "dist", "web-worker.js"));
  start(context, webThreads(script));
}
