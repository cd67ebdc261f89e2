import * as vscode from "vscode";
import { countOf } from "../model/format";
import { InputError } from "../model/input-error";
import type { Job } from "../model/job";
import { fileNameOf, originOf, versionOf } from "./file-content";
import { literal, showFailure } from "./messages";
import type { Fit, OpenTree } from "./open-tree";
import { withProgress } from "./progress";

/** Asks where to save the rows that reach a node, and copies them there from the data file. */
export async function saveSegment(open: OpenTree, fit: Fit, id: number): Promise<void> {
  const { uri, name } = open.file;
  const suggested = `${name.replace(/\.[^.]*$/, "")}-segment-${id}.csv`;
  const target = await vscode.window.showSaveDialog({
    title: "Save Segment Rows",
    defaultUri: uri.scheme === "file" ? vscode.Uri.joinPath(uri, "..", suggested) : undefined,
    filters: { CSV: ["csv"] },
  });
  if (!target) return;
  try {
    const rows = await withProgress(`Saving ${fileNameOf(target)}`, (job) => write(open, fit, id, target, job));
    if (rows !== undefined) void offerToOpen(target, rows);
  } catch (error) {
    showFailure(fileNameOf(target), error);
  }
}

function write({ file, testSet }: OpenTree, fit: Fit, id: number, target: vscode.Uri, job: Job): Promise<number> {
  if (target.scheme !== "file") throw new InputError("Rows can be saved only to a local disk. Choose another place.");
  const { recipe, version, tree } = fit;
  const keep = [file.uri, testSet.uri].flatMap((uri) => (uri?.scheme === "file" ? [uri.fsPath] : []));
  return file.withTable(
    recipe.read ?? {},
    job,
    async (_table, engine) => {
      if ((await versionOf(file.uri)) !== version)
        throw new InputError(`${file.name} has changed since this tree was fitted. Refit, then save again.`);
      const rows = { id, origin: await originOf(file.uri), output: target.fsPath, keep };
      return engine.call("saveRows", [{ recipe, provisional: tree.summary.provisional }, rows], job);
    },
    version,
  );
}

async function offerToOpen(target: vscode.Uri, rows: number): Promise<void> {
  const message = literal(`Saved ${countOf(rows, "row")} to ${fileNameOf(target)}.`);
  if (await vscode.window.showInformationMessage(message, "Open"))
    await vscode.commands.executeCommand("vscode.open", target);
}
