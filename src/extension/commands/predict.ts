import * as vscode from "vscode";
import { countOf } from "../../wording/format";
import type { ReadOptions } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import { fileNameOf, folderOf, originOf, siblingOf, TABLE_FILTERS } from "../files/file-content";
import { literal, offerToOpen, showFailure } from "../messages";
import { withProgress } from "../progress";
import type { TreeTabs } from "../documents/tree-tabs";
import { writeTo } from "../files/write-to";
import { withFinishedTree } from "./finished-tree";
import { pickSheet } from "./sheet-picker";
import { detailsOf } from "../../protocol/errors";
import type { TreeFileClient } from "../../engine/rpc/tree-file-client";

const OTHER_WAY = "Read It the Other Way";

/** Predict Another File. */
export function predictCommand(tabs: TreeTabs, treeFiles: TreeFileClient): Promise<void> {
  return withFinishedTree(tabs, async ({ model, keep, home }) => {
    const [input] =
      (await vscode.window.showOpenDialog({
        title: "Choose a File to Predict",
        openLabel: "Predict",
        defaultUri: folderOf(home),
        filters: TABLE_FILTERS,
      })) ?? [];
    if (!input) return;
    const target = await vscode.window.showSaveDialog({
      title: "Save Predictions",
      defaultUri: siblingOf(input, "-predictions.csv"),
      filters: { CSV: ["csv"] },
    });
    if (!target) return;
    const predict = async (read: ReadOptions): Promise<void> => {
      try {
        const origin = await originOf(input);
        const done = await withProgress(`Predicting ${fileNameOf(input)}`, (job) =>
          writeTo(target, [input, ...keep], (to) => treeFiles.run("predict", { model, origin, read, to }, job)),
        );
        if (!done) return;
        offerToOpen(`Predicted ${countOf(done.rows, "row")} into ${fileNameOf(target)}.`, target);
        void showNotes(done.notes, input).then((remedy) => remedy && predict({ ...read, ...remedy }));
      } catch (error) {
        if (detailsOf(error).code !== "which-sheet") return showFailure(fileNameOf(input), error);
        const sheet = await pickSheet(fileNameOf(input), error);
        if (sheet !== undefined) await predict({ ...read, sheet });
      }
    };
    await predict({});
  });
}

/** A notification has room for one note, so a doubt about the reading goes first. Resolves to overrides to try instead. */
async function showNotes(notes: ReadNote[], input: vscode.Uri): Promise<ReadOptions | undefined> {
  const first = notes.find(({ remedy }) => remedy) ?? notes.at(0);
  if (!first) return undefined;
  const all = notes.length > 1 ? [`Show All ${countOf(notes.length, "Note")}`] : [];
  const again = first.remedy ? [OTHER_WAY] : [];
  // Without a button, a notification shows only its first line.
  let chosen = await vscode.window.showWarningMessage(literal(first.message), ...all, ...again, "Dismiss");
  if (chosen && all.includes(chosen)) {
    const detail = notes.map(({ message }) => message).join("\n\n");
    chosen = await vscode.window.showWarningMessage(`Notes on ${fileNameOf(input)}`, { modal: true, detail }, ...again);
  }
  return chosen === OTHER_WAY ? Object.assign({}, ...notes.map(({ remedy }) => remedy)) : undefined;
}
