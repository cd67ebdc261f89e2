import * as vscode from "vscode";
import type { Saved } from "../../engine/files/save-segments";
import type { Destination } from "../../engine/files/storage";
import type { Rows } from "../../engine/open-tree/data-source";
import type { OpenTree } from "../../engine/open-tree/open-tree";
import type { EngineClient } from "../../engine/rpc/client";
import type { PackedSubject } from "../../engine/rpc/worker-engine";
import { InputError } from "../../protocol/errors";
import type { SegmentsView } from "../../protocol/segments";
import type { Job } from "../../runtime/job";
import { countOf } from "../../wording/format";
import { fileNameOf, siblingOf } from "../files/file-content";
import { uriOf } from "../files/workspace-file";
import { writeTo } from "../files/write-to";
import { offerToOpen, showFailure } from "../messages";
import { withProgress } from "../progress";

interface Saving {
  title: string;
  /** Ends the suggested file name. */
  suffix: string;
  /** What `write` counts. */
  unit: string;
  write(engine: EngineClient, subject: PackedSubject, to: Destination, job: Job, rows: Rows): Promise<Saved>;
}

/** Asks where to save the rows that reach some leaves, and copies them there from the data file. */
export function saveSegmentRows(tree: OpenTree, revision: number, ids: number[]): Promise<void> {
  const { file } = tree.data!;
  return save(tree, revision, {
    title: "Save Segment Rows",
    suffix: ids.length === 1 ? `segment-${ids[0]}` : "segment-rows",
    unit: "row",
    async write(engine, subject, to, job, { version }) {
      if ((await file.version()) !== version)
        throw new InputError(`${file.name} has changed since this tree was fitted. Refit, then save again.`);
      return engine.call("saveRows", [subject, { to, ids, origin: await file.origin() }], job);
    },
  });
}

export function saveSegmentTable(tree: OpenTree, revision: number, view: SegmentsView, tested: boolean): Promise<void> {
  return save(tree, revision, {
    title: "Save Table of Segments",
    suffix: "segments",
    unit: "segment",
    async write(engine, subject, to, job) {
      const test = tested ? await tree.testSet.origin() : undefined;
      return engine.call("saveSegmentTable", [subject, { to, view, test }], job);
    },
  });
}

async function save(tree: OpenTree, revision: number, saving: Saving): Promise<void> {
  const keep = [tree.data!.file, tree.testSet.file].map((file) => file && uriOf(file));
  const target = await vscode.window.showSaveDialog({
    title: saving.title,
    defaultUri: siblingOf(keep[0]!, `-${saving.suffix}.csv`),
    filters: { CSV: ["csv"] },
  });
  if (!target) return;
  try {
    const saved = await withProgress(`Saving ${fileNameOf(target)}`, (job) =>
      writeTo(target, keep, (to) =>
        tree.withRows(revision, job, (engine, subject, rows) => saving.write(engine, subject, to, job, rows)),
      ),
    );
    if (saved) offerToOpen(`Saved ${countOf(saved.count, saving.unit)} to ${fileNameOf(target)}.`, target);
  } catch (error) {
    showFailure(fileNameOf(target), error);
  }
}
