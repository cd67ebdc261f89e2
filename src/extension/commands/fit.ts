import * as vscode from "vscode";
import type { DataSource, Rows } from "../../engine/open-tree/data-source";
import type { ReadOptions } from "../../model/read-options";
import type { Recipe } from "../../model/recipe";
import type { TreeSummary } from "../../model/tree";
import { detailsOf } from "../../protocol/errors";
import { NO_TARGET, type TabName } from "../../protocol/webview";
import { countOf } from "../../wording/format";
import type { TreeEditors } from "../documents/tree-editors";
import type { TreeTabs } from "../documents/tree-tabs";
import { TABLE_FILTERS, TABLE_NAME } from "../files/file-content";
import { uriOf } from "../files/workspace-file";
import { explain, literal, showFailure } from "../messages";
import { withProgress } from "../progress";
import type { Services } from "../services";
import { withSettings } from "../settings";
import { pickWithHeadStart } from "./head-start";
import { pickSheet } from "./sheet-picker";

/** From the palette no file is given, so take the one the user is looking at, or ask. */
async function chooseFile({ inFront }: TreeTabs): Promise<vscode.Uri | undefined> {
  const document = vscode.window.activeTextEditor?.document;
  if (document?.isUntitled && document.isDirty) return document.uri;
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  const hasFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  if (hasFile && TABLE_NAME.test(input.uri.path)) return input.uri;
  if (inFront?.data && inFront.state.data.kind !== "outside") return uriOf(inFront.data.file);
  return (await vscode.window.showOpenDialog({ title: "Fit Decision Tree", filters: TABLE_FILTERS }))?.[0];
}

/** Reads the file: the sheet that the user picks, if there are several, or a sample if it is too large and the user agrees. */
async function read(data: DataSource, options: ReadOptions = {}): Promise<Rows | undefined> {
  const { name } = data.file;
  try {
    return await withProgress(`Reading ${name}`, (job) => data.withTable({ read: options }, job, (rows) => rows));
  } catch (error) {
    const { code, remedy } = detailsOf(error);
    if (code === "which-sheet") {
      const sheet = await pickSheet(name, error);
      return sheet === undefined ? undefined : read(data, { ...options, sheet });
    }
    if (code !== "too-large") throw error;
    const sample = remedy!.sample!;
    const offer = `Use a Random Sample of ${countOf(sample, "Row")}`;
    const isTaken = await vscode.window.showErrorMessage(literal(`${name}: ${explain(error)}`), offer);
    return isTaken ? read(data, { ...options, sample }) : undefined;
  }
}

/**
 * Fit Decision Tree. Other extensions may pass a recipe, which skips the quick pick and the settings.
 * Resolves to the tree's summary, or to undefined if none was fitted.
 */
export async function fitCommand(
  { sources }: Services,
  editors: TreeEditors,
  resource: unknown,
  extra: unknown,
  tab?: TabName,
): Promise<TreeSummary | undefined> {
  const uri = resource instanceof vscode.Uri ? resource : await chooseFile(editors.tabs);
  if (!uri) return undefined;
  // Menus pass their own second argument, such as the Explorer's selection.
  const given = extra instanceof Object && "target" in extra ? (extra as Recipe) : undefined;
  const data = sources.chosen(uri);
  const release = data.hold();
  let rows: Rows | undefined;
  const openData = async (): Promise<void> =>
    void (await editors.openNew(uri, { target: NO_TARGET, read: rows?.read ?? given?.read }, "data"));
  try {
    await data.refresh();
    rows = await read(data, given?.read);
    const choice = rows && (given ?? (await pickWithHeadStart(data, rows)));
    if (!rows || !choice) return undefined;
    if (choice.target === NO_TARGET) return void (await openData());
    const recipe = given ?? withSettings(choice, uri, rows.table);
    const tree = await editors.openNew(uri, { ...recipe, read: rows.read }, tab);
    return tree.state.shown?.model?.summary;
  } catch (error) {
    showFailure(data.file.name, error, data.isGone ? undefined : openData);
    return undefined;
  } finally {
    release();
  }
}
