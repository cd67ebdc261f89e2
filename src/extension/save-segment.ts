import * as vscode from "vscode";
import type { EngineClient } from "../engine/rpc/client";
import type { Subject } from "../engine/engine";
import type { Saved } from "../engine/save-rows";
import type { Destination } from "../engine/files/storage";
import { countOf } from "../wording/format";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import type { SegmentsView } from "../protocol/segments";
import { fileNameOf, originOf, siblingOf, versionOf } from "./file-content";
import { offerToOpen, showFailure } from "./messages";
import type { Fit, OpenTree } from "./open-tree";
import { withProgress } from "./progress";
import { writeTo } from "./write-to";

interface Saving {
  title: string;
  /** Ends the suggested file name. */
  suffix: string;
  /** What `write` counts. */
  unit: string;
  write(engine: EngineClient, subject: Subject, to: Destination, job: Job): Promise<Saved>;
}

/** Asks where to save the rows that reach some leaves, and copies them there from the data file. */
export function saveSegmentRows(open: OpenTree, fit: Fit, ids: number[]): Promise<void> {
  const { uri, name } = open.file;
  return save(open, fit, {
    title: "Save Segment Rows",
    suffix: ids.length === 1 ? `segment-${ids[0]}` : "segment-rows",
    unit: "row",
    async write(engine, subject, to, job) {
      if ((await versionOf(uri)) !== fit.version)
        throw new InputError(`${name} has changed since this tree was fitted. Refit, then save again.`);
      return engine.call("saveRows", [subject, { to, ids, origin: await originOf(uri) }], job);
    },
  });
}

export function saveSegmentTable(open: OpenTree, fit: Fit, view: SegmentsView, tested: boolean): Promise<void> {
  return save(open, fit, {
    title: "Save Table of Segments",
    suffix: "segments",
    unit: "segment",
    async write(engine, subject, to, job) {
      const test = tested ? await open.testSet.origin() : undefined;
      return engine.call("saveSegmentTable", [subject, { to, view, test }], job);
    },
  });
}

async function save({ file, testSet }: OpenTree, fit: Fit, saving: Saving): Promise<void> {
  const target = await vscode.window.showSaveDialog({
    title: saving.title,
    defaultUri: siblingOf(file.uri, `-${saving.suffix}.csv`),
    filters: { CSV: ["csv"] },
  });
  if (!target) return;
  try {
    const { recipe, version, tree } = fit;
    const subject = { recipe, provisional: tree.summary.provisional };
    const saved = await withProgress(`Saving ${fileNameOf(target)}`, (job) =>
      writeTo(target, [file.uri, testSet.uri], (to) =>
        file.withTable(recipe.read ?? {}, job, (_table, engine) => saving.write(engine, subject, to, job), version),
      ),
    );
    if (saved) offerToOpen(`Saved ${countOf(saved.count, saving.unit)} to ${fileNameOf(target)}.`, target);
  } catch (error) {
    showFailure(fileNameOf(target), error);
  }
}
