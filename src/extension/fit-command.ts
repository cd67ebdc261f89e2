import * as vscode from "vscode";
import { NO_TARGET, type TabName } from "../protocol/webview";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import type { TableSummary } from "../protocol/table-summary";
import type { TreeSummary } from "../model/tree";
import type { DataFile, DataFiles } from "./data-file";
import { TABLE_FILTERS } from "./file-content";
import { pickWithHeadStart } from "./head-start";
import { offerSample, showFailure, suggestsSample } from "./messages";
import { withProgress } from "./progress";
import { withSettings } from "./settings";
import type { TreePanels } from "./tree-panels";

/** From the palette there is no file to hand: take the one the user is looking at, or ask. */
async function chooseFile(panels: TreePanels): Promise<vscode.Uri | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.isUntitled && document.isDirty) return document.uri;
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const hasFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  if (hasFile && /\.[ct]sv$/i.test(input.uri.path)) return input.uri;
  const { inFront } = panels;
  if (inFront && inFront.state.saved?.standing !== "outside") return inFront.file.uri;
  return (await vscode.window.showOpenDialog({ title: "Fit Decision Tree", filters: TABLE_FILTERS }))?.[0];
}

/** Reads the file, or a sample of it if it is too large and the user agrees. */
async function read(
  file: DataFile,
  options: ReadOptions = {},
): Promise<{ table: TableSummary; options: ReadOptions } | undefined> {
  try {
    return await withProgress(`Reading ${file.name}`, (job) =>
      file.withTable(options, job, (table) => ({ table, options })),
    );
  } catch (error) {
    if (!suggestsSample(error)) throw error;
    return (await offerSample(file.name, error))
      ? read(file, { ...options, sample: error.suggestedSample })
      : undefined;
  }
}

/**
 * Fit Decision Tree. Other extensions may pass a recipe, which skips the quick pick and the settings.
 * Resolves to the tree's summary, or to undefined if none was fitted.
 */
export async function fitCommand(
  files: DataFiles,
  panels: TreePanels,
  resource: unknown,
  extra: unknown,
  tab?: TabName,
): Promise<TreeSummary | undefined> {
  const uri = resource instanceof vscode.Uri ? resource : await chooseFile(panels);
  if (!uri) return undefined;
  // Menus pass their own second argument, such as the Explorer's selection.
  const given = extra instanceof Object && "target" in extra ? (extra as Recipe) : undefined;
  const lease = files.lease(uri);
  const { file } = lease;
  try {
    await file.checkForChange();
    const loaded = await read(file, given?.read);
    const choice = loaded && (given ?? (await pickWithHeadStart(file, loaded.table, loaded.options)));
    if (!choice) return undefined;
    if (choice.target === NO_TARGET) return void (await panels.openData(uri, loaded.options));
    const recipe = given ?? withSettings(choice, uri, loaded.table);
    const open = await panels.open(uri, { ...recipe, read: loaded.options }, tab);
    return open.state.fit?.tree.summary;
  } catch (error) {
    showFailure(file.name, error, file.gone ? undefined : () => panels.openData(uri, given?.read));
    return undefined;
  } finally {
    lease.dispose();
  }
}
