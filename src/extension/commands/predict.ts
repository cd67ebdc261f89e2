import * as vscode from "vscode";
import { countOf } from "../../wording/format";
import type { ScoringOptions } from "../../model/saved/reading";
import { detailsOf } from "../../protocol/errors";
import { choicesFor } from "../../wording/remedies";
import type { ReadNote } from "../../protocol/remedy";
import { fileNameOf, folderOf, originOf, siblingOf, TABLE_FILTERS } from "../files/file-content";
import { literal, offerToOpen, showFailure } from "../messages";
import { withProgress } from "../progress";
import type { TreeTabs } from "../documents/tree-tabs";
import { writeTo } from "../files/write-to";
import { withFinishedTree } from "./finished-tree";
import { pickSheet } from "./sheet-picker";
import type { TreeFileClient } from "../../engine/rpc/tree-file-client";
import { OpenModel } from "../../engine/open-tree/open-model";
import { WorkspaceFile } from "../files/workspace-file";
import { pickFeatures } from "../models/attach-table";

/** Predict Another File. */
export function predictCommand(tabs: TreeTabs, treeFiles: TreeFileClient): Promise<void> {
  return withFinishedTree(tabs, async ({ model: packed, keep, home, document: { tree } }) => {
    // Another library's model predicts as a whole, whichever of its trees is on screen.
    const imported = tree instanceof OpenModel ? tree : undefined;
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
    const predict = async (read: ScoringOptions): Promise<void> => {
      const again = (change?: ScoringOptions): unknown => change && predict({ ...read, ...change });
      try {
        const origin = await originOf(input);
        const model = imported ? { origin: await imported.file.origin(), name: imported.file.name } : packed;
        const match = read.features ? undefined : await imported?.match(new WorkspaceFile(input), read);
        if (match?.isByPosition) {
          const features = await pickFeatures(match.features, match.others, fileNameOf(input));
          return void (await again(features && { features }));
        }
        const done = await withProgress(`Predicting ${fileNameOf(input)}`, (job) =>
          writeTo(target, [input, ...keep], (to) => treeFiles.run("predict", { model, origin, read, to }, job)),
        );
        if (!done) return;
        offerToOpen(`Predicted ${countOf(done.rows, "row")} into ${fileNameOf(target)}.`, target);
        void showNotes(done.notes, input).then(again);
      } catch (error) {
        const { code, remedy } = detailsOf(error);
        if (code === "which-sheet") {
          const sheet = await pickSheet(fileNameOf(input), error);
          if (sheet !== undefined) await again({ sheet });
        } else if (choicesFor(remedy).length > 0) void showRefusal(error as Error, input).then(again);
        else showFailure(fileNameOf(input), error);
      }
    };
    await predict({});
  });
}

/** Resolves to overrides to try instead. */
async function showRefusal(error: Error, input: vscode.Uri): Promise<ScoringOptions | undefined> {
  const choices = choicesFor(detailsOf(error).remedy);
  const message = literal(`${fileNameOf(input)} was not predicted. ${error.message}`);
  const chosen = await vscode.window.showErrorMessage(message, ...choices.map(({ label }) => label));
  return choices.find(({ label }) => label === chosen)?.options;
}

/** A notification has room for one note, so a doubt about the reading goes first. Resolves to overrides to try instead. */
async function showNotes(notes: ReadNote[], input: vscode.Uri): Promise<ScoringOptions | undefined> {
  const first = notes.find(({ kind, remedy }) => remedy && kind !== "formula") ?? notes.at(0);
  if (!first) return undefined;
  const all = notes.length > 1 ? [`Show All ${countOf(notes.length, "Note")}`] : [];
  const choices = notes.flatMap(({ remedy }) => choicesFor(remedy));
  const own = choicesFor(first.remedy).map(({ label }) => label);
  // Without a button, a notification shows only its first line.
  let chosen = await vscode.window.showWarningMessage(literal(first.message), ...all, ...own, "Dismiss");
  if (chosen && all.includes(chosen)) {
    const detail = notes.map(({ message }) => message).join("\n\n");
    const labels = new Set(choices.map(({ label }) => label));
    chosen = await vscode.window.showWarningMessage(
      `Notes on ${fileNameOf(input)}`,
      { modal: true, detail },
      ...labels,
    );
  }
  return choices.find(({ label }) => label === chosen)?.options;
}
