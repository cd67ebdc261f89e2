import * as vscode from "vscode";
import { modelFilesIn, type ModelOrigin } from "../../engine/files/model-origin";
import type { Origin } from "../../engine/files/storage";
import type { WatchedModel } from "../../engine/open-tree/open-model";
import { fileNameOf, storedOrigin, storedVersion, watchContent } from "../files/file-content";

const { fs } = vscode.workspace;

/** A model's file or folder, as it is stored. */
export class WorkspaceModel implements WatchedModel {
  constructor(private readonly uri: vscode.Uri) {}

  get name(): string {
    return fileNameOf(this.uri);
  }

  version(): Promise<string | undefined> {
    return storedVersion(this.uri);
  }

  watch(listener: () => void): () => void {
    const watcher = watchContent(this.uri, listener);
    return () => watcher.dispose();
  }

  async origin(): Promise<ModelOrigin> {
    const stat = await fs.stat(this.uri).then(undefined, () => undefined);
    if (!stat || !(stat.type & vscode.FileType.Directory)) return storedOrigin(this.uri);
    const inside = (path: string): vscode.Uri => vscode.Uri.joinPath(this.uri, path);
    const list = async (path: string): Promise<string[]> =>
      fs.readDirectory(inside(path)).then(
        (entries) => entries.map(([name]) => name),
        () => [],
      );
    const paths = await modelFilesIn(list, this.name);
    return {
      files: await Promise.all(
        paths.map(async (path): Promise<[string, Origin]> => [path, await storedOrigin(inside(path))]),
      ),
    };
  }
}
