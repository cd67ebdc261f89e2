import * as vscode from "vscode";
import type { Snapshot } from "../../engine/open-tree/history";
import type { OpenTree } from "../../engine/open-tree/open-tree";
import type { Recipe } from "../../model/recipe";
import { uriOf, WorkspaceFile } from "../files/workspace-file";
import type { Services } from "../services";

const KEY = "restore ";

/** What a reload needs that no file holds. VS Code backs up only documents with changes, so the workspace keeps this. */
interface RestoreState {
  data?: string;
  recipe?: Recipe;
  testSet?: string;
}

/** @param isUnsaved Whether the tree's data and recipe are needed, since no tree file has them. */
export function remember({ context }: Services, uri: vscode.Uri, tree: OpenTree, isUnsaved: boolean): void {
  const { data, recipe } = tree.history.current.snapshot;
  const state: RestoreState = {
    ...(isUnsaved && { data: data && uriOf(data.file).toString(), recipe }),
    ...(tree.testSet.file && { testSet: uriOf(tree.testSet.file).toString() }),
  };
  void context.workspaceState.update(KEY + uri.toString(), Object.keys(state).length > 0 ? state : undefined);
}

export function recall(
  { context, sources }: Services,
  uri: vscode.Uri,
): { snapshot: Snapshot; testSet?: WorkspaceFile } {
  const { data, recipe, testSet } = context.workspaceState.get<RestoreState>(KEY + uri.toString(), {});
  const dataUri = data === undefined ? undefined : vscode.Uri.parse(data, true);
  return {
    snapshot: {
      recipe,
      data: dataUri && (uri.scheme === "untitled" ? sources.chosen(dataUri) : sources.named(dataUri)),
    },
    testSet: testSet === undefined ? undefined : new WorkspaceFile(vscode.Uri.parse(testSet, true)),
  };
}

/** Forgets unsaved trees whose tabs were closed. That cannot be done as they close, which a reload also makes them do. */
export function forgetAllBut({ context: { workspaceState } }: Services, open: vscode.Uri[]): void {
  const kept = new Set(open.map((uri) => KEY + uri.toString()));
  for (const key of workspaceState.keys())
    if (key.startsWith(`${KEY}untitled:`) && !kept.has(key)) void workspaceState.update(key, undefined);
}
