import * as vscode from "vscode";
import { OpenModel, type ModelChoices, type TableChoice } from "../../engine/open-tree/open-model";
import type { ModelPart } from "../../protocol/ensemble";
import { MODEL_EDITOR_TYPE, type TreeTabs } from "../documents/tree-tabs";
import type { ShownDocument } from "../documents/webview-link";
import { uriOf, WorkspaceFile } from "../files/workspace-file";
import type { Services } from "../services";
import { WorkspaceModel } from "./workspace-model";

const KEY = "model ";

interface ModelDocument extends vscode.CustomDocument, ShownDocument {
  tree: OpenModel;
}

/** A model's choices as the workspace keeps them, so that its table is still attached when it is next opened. */
interface StoredChoices {
  part: ModelPart;
  table?: { uri: string; options: TableChoice["options"] };
}

/** The editor of other libraries' models. It is read-only, and no file's default. */
export class ModelEditors implements vscode.CustomReadonlyEditorProvider<ModelDocument> {
  constructor(
    private readonly services: Services,
    private readonly tabs: TreeTabs,
  ) {}

  openCustomDocument(uri: vscode.Uri): ModelDocument {
    const { host, context } = this.services;
    const key = KEY + uri.toString();
    const stored = context.workspaceState.get<StoredChoices>(key);
    const tree = new OpenModel(host, new WorkspaceModel(uri), stored && choicesFrom(stored));
    tree.events.on(
      "change",
      (change) => "shown" in change && void context.workspaceState.update(key, storedFrom(tree.choices)),
    );
    // The page loads meanwhile.
    void tree.refresh();
    return {
      uri,
      tree,
      isUntitled: false,
      get refusal() {
        return tree.view ? undefined : tree.state.problem;
      },
      dispose: () => tree.dispose(),
    };
  }

  resolveCustomEditor(document: ModelDocument, panel: vscode.WebviewPanel): void {
    this.tabs.show(document, panel);
  }
}

function storedFrom({ part, table }: ModelChoices): StoredChoices {
  return { part, table: table && { uri: uriOf(table.file).toString(), options: table.options } };
}

function choicesFrom({ part, table }: StoredChoices): ModelChoices {
  return {
    part,
    table: table && { file: new WorkspaceFile(vscode.Uri.parse(table.uri, true)), options: table.options },
  };
}

/** Open Tree Model. From the palette no file is given, so it asks. */
export async function openModelCommand(resource: unknown): Promise<void> {
  const uri =
    resource instanceof vscode.Uri
      ? resource
      : (await vscode.window.showOpenDialog({ title: "Open Tree Model", openLabel: "Open" }))?.[0];
  if (uri) await vscode.commands.executeCommand("vscode.openWith", uri, MODEL_EDITOR_TYPE, { preview: false });
}
