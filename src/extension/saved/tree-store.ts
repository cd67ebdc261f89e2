import type * as vscode from "vscode";
import { PagedTree } from "../../engine/rpc/packed-tree";
import { dataPathFrom } from "../../engine/files/data-path";
import { fileNameOf, storedOrigin, storedVersion } from "../file-content";
import { nextRevision, type Draft, type Fit } from "../open-tree";
import { modelOf } from "../ship/finished-tree";
import type { Shipper } from "../ship/shipper";
import { writeTo } from "../write-to";
import { dataUriOf } from "./data-path";

/** What a tree file holds: a tree, and the data that it was fitted to. */
export interface Content {
  /** A draft, which cannot be saved, while a change of reading gives no tree. */
  shown: Draft | Fit;
  dataUri: vscode.Uri;
  sha256: string;
}

/** @param home The tree file, where `source` is only a backup of it. */
export async function readContent(shipper: Shipper, source: vscode.Uri, home: vscode.Uri = source): Promise<Content> {
  const request = { origin: await storedOrigin(source), name: fileNameOf(home) };
  const { data, recipe, reading, packed } = await shipper.run("readTree", request);
  const shown = { revision: nextRevision(), recipe, reading, tree: new PagedTree(packed) };
  return { shown, dataUri: dataUriOf(home, data.path), sha256: data.sha256 };
}

export async function writeContent(
  shipper: Shipper,
  { shown, dataUri, sha256 }: Content,
  target: vscode.Uri,
  home: vscode.Uri = target,
): Promise<void> {
  const saved = { ...modelOf(shown), recipe: shown.recipe, data: { path: dataPathFrom(home, dataUri), sha256 } };
  await writeTo(target, [dataUri], async (to) => {
    if (target === home) await checkReplaceable(shipper, target);
    return shipper.run("writeTree", { saved, to });
  });
}

/** Refuses anything but no file, an empty one, or a sound tree file of this version. */
export async function checkReplaceable(shipper: Shipper, uri: vscode.Uri): Promise<void> {
  if (await storedVersion(uri))
    await shipper.run("checkSoundTree", { origin: await storedOrigin(uri), name: fileNameOf(uri) });
}
