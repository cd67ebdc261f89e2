import * as vscode from "vscode";
import { countOf } from "../../model/format";
import type { Note } from "../../model/note";
import { fileNameOf, folderOf, originOf, siblingOf, TABLE_FILTERS } from "../file-content";
import { literal, offerToOpen, showFailure } from "../messages";
import { withProgress } from "../progress";
import type { TreePanels } from "../tree-panels";
import { withFinishedTree } from "./finished-tree";
import { writeTo, type Shipper } from "./shipper";

/** Predict Another File. */
export function predictCommand(panels: TreePanels, shipper: Shipper): Promise<void> {
  return withFinishedTree(panels, async ({ model, keep, uri, open }) => {
    const [input] =
      (await vscode.window.showOpenDialog({
        title: "Choose a File to Predict",
        openLabel: "Predict",
        defaultUri: folderOf(uri ?? open.file.uri),
        filters: TABLE_FILTERS,
      })) ?? [];
    if (!input) return;
    const target = await vscode.window.showSaveDialog({
      title: "Save Predictions",
      defaultUri: siblingOf(input, "-predictions.csv"),
      filters: { CSV: ["csv"] },
    });
    if (!target) return;
    try {
      const origin = await originOf(input);
      const done = await withProgress(`Predicting ${fileNameOf(input)}`, (job) =>
        writeTo(target, [input, ...keep], (to) => shipper.run("predict", { model, origin, to }, job)),
      );
      if (!done) return;
      showNotes(done.notes, input);
      offerToOpen(`Predicted ${countOf(done.rows, "row")} into ${fileNameOf(target)}.`, target);
    } catch (error) {
      showFailure(fileNameOf(input), error);
    }
  });
}

/** A notification has room for one note. It shows the whole text only if it has a button. */
function showNotes(notes: Note[], input: vscode.Uri): void {
  if (notes.length === 0) return;
  const buttons = notes.length > 1 ? [`Show All ${countOf(notes.length, "Note")}`] : ["Dismiss"];
  void vscode.window.showWarningMessage(literal(notes[0].message), ...buttons).then(async (chosen) => {
    if (!chosen || notes.length === 1) return;
    const detail = notes.map(({ message }) => message).join("\n\n");
    await vscode.window.showWarningMessage(`Notes on ${fileNameOf(input)}`, { modal: true, detail });
  });
}
