import type * as vscode from "vscode";
import { nodeThreads } from "../engine/rpc/node-thread";
import { useLocalDisk } from "./files/file-content";
import { start } from "./main";

export function activate(context: vscode.ExtensionContext): void {
  useLocalDisk();
  start(context, nodeThreads(context.asAbsolutePath("dist/worker.js")));
}
