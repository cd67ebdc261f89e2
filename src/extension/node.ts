import type * as vscode from "vscode";
import { nodeProcesses } from "../engine/rpc/node-process";
import { useLocalDisk } from "./files/file-content";
import { start } from "./main";

export function activate(context: vscode.ExtensionContext): void {
  useLocalDisk();
  start(context, nodeProcesses(context.asAbsolutePath("dist/worker.js")));
}
