import type * as vscode from "vscode";
import type { Host } from "../engine/open-tree/host";
import type { TreeFileClient } from "../engine/rpc/tree-file-client";
import type { DataConsent } from "./files/data-consent";
import type { DataSources } from "./files/workspace-file";

/** What commands and documents share. */
export interface Services {
  context: vscode.ExtensionContext;
  host: Host;
  sources: DataSources;
  consent: DataConsent;
  treeFiles: TreeFileClient;
}
