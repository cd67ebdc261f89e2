import * as vscode from "vscode";
import type { TestOrigin } from "../engine/files/storage";
import { InputError } from "../protocol/errors";
import type { ViewState } from "../protocol/webview";
import { fileNameOf, folderOf, originOf, TABLE_FILTERS, versionOf, watchContent } from "./file-content";

/** Which file is a tree's test set. Each question names it to the worker, so a new worker simply reads it again. */
export class TestSetChoice implements vscode.Disposable {
  uri?: vscode.Uri;
  private watcher?: vscode.Disposable;

  constructor(
    private readonly trainingUri: vscode.Uri,
    private readonly onChange: (testSet: ViewState["testSet"]) => void,
  ) {}

  async choose(): Promise<void> {
    const chosen = await vscode.window.showOpenDialog({
      title: "Choose a Test Set",
      openLabel: "Use as Test Set",
      defaultUri: folderOf(this.trainingUri),
      filters: TABLE_FILTERS,
    });
    if (chosen) this.use(chosen[0]);
  }

  use(uri: vscode.Uri | undefined): void {
    this.dispose();
    this.uri = uri;
    if (!uri) return this.onChange(undefined);
    const announce = async (): Promise<void> => {
      const key = await keyOf(uri);
      if (this.uri === uri) this.onChange({ name: fileNameOf(uri), key: key ?? "" });
    };
    this.watcher = watchContent(uri, () => void announce());
    void announce();
  }

  async origin(): Promise<TestOrigin | undefined> {
    const { uri } = this;
    if (!uri) return undefined;
    const [name, key] = [fileNameOf(uri), await keyOf(uri)];
    if (!key) throw new InputError(`${name} was deleted or moved. Restore it, or choose another test set.`);
    return { name, key, origin: await originOf(uri) };
  }

  dispose(): void {
    this.watcher?.dispose();
  }
}

async function keyOf(uri: vscode.Uri): Promise<string | undefined> {
  const version = await versionOf(uri);
  return version && `${uri.toString()} ${version}`;
}
