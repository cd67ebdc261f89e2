import * as vscode from "vscode";
import type { EngineClient } from "../engine/client";
import type { Subject } from "../engine/engine";
import type { Destination } from "../engine/save-rows";
import { countOf } from "../model/format";
import { InputError } from "../model/input-error";
import type { Job } from "../model/job";
import type { SegmentsView } from "../model/segments";
import { fileNameOf, originOf, versionOf } from "./file-content";
import { offerToOpen, showFailure } from "./messages";
import type { Fit, OpenTree } from "./open-tree";
import { withProgress } from "./progress";

interface Saving {
  title: string;
  /** Ends the suggested file name. */
  suffix: string;
  /** What `write` counts. */
  unit: string;
  write(engine: EngineClient, subject: Subject, destination: Destination, job: Job): Promise<number>;
}

/** Asks where to save the rows that reach some leaves, and copies them there from the data file. */
export function saveSegmentRows(open: OpenTree, fit: Fit, ids: number[]): Promise<void> {
  const { uri, name } = open.file;
  return save(open, fit, {
    title: "Save Segment Rows",
    suffix: ids.length === 1 ? `segment-${ids[0]}` : "segment-rows",
    unit: "row",
    async write(engine, subject, destination, job) {
      if ((await versionOf(uri)) !== fit.version)
        throw new InputError(`${name} has changed since this tree was fitted. Refit, then save again.`);
      return engine.call("saveRows", [subject, { ...destination, ids, origin: await originOf(uri) }], job);
    },
  });
}

export function saveSegmentTable(open: OpenTree, fit: Fit, view: SegmentsView, tested: boolean): Promise<void> {
  return save(open, fit, {
    title: "Save Table of Segments",
    suffix: "segments",
    unit: "segment",
    async write(engine, subject, destination, job) {
      const test = tested ? await open.testSet.origin() : undefined;
      return engine.call("saveSegmentTable", [subject, { ...destination, view, test }], job);
    },
  });
}

async function save({ file, testSet }: OpenTree, fit: Fit, saving: Saving): Promise<void> {
  const suggested = `${file.name.replace(/\.[^.]*$/, "")}-${saving.suffix}.csv`;
  const target = await vscode.window.showSaveDialog({
    title: saving.title,
    defaultUri: file.uri.scheme === "file" ? vscode.Uri.joinPath(file.uri, "..", suggested) : undefined,
    filters: { CSV: ["csv"] },
  });
  if (!target) return;
  try {
    if (target.scheme !== "file") throw new InputError("This can be saved only to a local disk. Choose another place.");
    const { recipe, version, tree } = fit;
    const subject = { recipe, provisional: tree.summary.provisional };
    const keep = [file.uri, testSet.uri].flatMap((uri) => (uri?.scheme === "file" ? [uri.fsPath] : []));
    const destination = { output: target.fsPath, keep };
    const count = await withProgress(`Saving ${fileNameOf(target)}`, (job) =>
      file.withTable(
        recipe.read ?? {},
        job,
        (_table, engine) => saving.write(engine, subject, destination, job),
        version,
      ),
    );
    if (count !== undefined) offerToOpen(`Saved ${countOf(count, saving.unit)} to ${fileNameOf(target)}.`, target);
  } catch (error) {
    showFailure(fileNameOf(target), error);
  }
}
