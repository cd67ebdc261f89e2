import type * as vscode from "vscode";
import { dataPathFrom, dataUriOf } from "../../engine/files/data-path";
import { Model, type Snapshot } from "../../engine/open-tree/history";
import { InputError } from "../../protocol/errors";
import { fileNameOf, storedOrigin, storedVersion } from "../files/file-content";
import { uriOf } from "../files/workspace-file";
import { writeTo } from "../files/write-to";
import type { Services } from "../services";

/** @param home The tree file, where `source` is only a backup of it. */
export async function readSnapshot(
  { treeFiles, sources }: Services,
  source: vscode.Uri,
  home: vscode.Uri = source,
): Promise<Snapshot> {
  const request = { origin: await storedOrigin(source), name: fileNameOf(home) };
  const { data, recipe, ...model } = await treeFiles.run("readTree", request);
  return { model: new Model(model), recipe, data: sources.named(dataUriOf(home, data.path)), sha256: data.sha256 };
}

export async function writeSnapshot(
  services: Services,
  snapshot: Snapshot,
  target: vscode.Uri,
  home: vscode.Uri = target,
): Promise<void> {
  const { model, recipe, data, fittedTo } = snapshot;
  if (!model || !recipe || !data)
    throw new InputError("There is no tree to save. Choose a target, or undo the last change.");
  const isBackup = target !== home;
  // The hash is only a record, so a tree is saved without it if its data has gone or changed.
  if (fittedTo && !isBackup) snapshot.sha256 ??= await data.hash(fittedTo.version).catch(() => undefined);
  const saved = {
    ...model.pack(),
    recipe,
    data: { path: dataPathFrom(home, uriOf(data.file)), sha256: snapshot.sha256 },
  };
  const write: Parameters<typeof writeTo>[2] = async (to) => {
    if (!isBackup) await checkReplaceable(services, target);
    return services.treeFiles.run("writeTree", { saved, to });
  };
  await writeTo(target, [uriOf(data.file)], write, true);
}

/** Refuses anything but no file, an empty one, or a sound tree file that this version can read. */
export async function checkReplaceable({ treeFiles }: Services, uri: vscode.Uri): Promise<void> {
  if (await storedVersion(uri))
    await treeFiles.run("checkSoundTree", { origin: await storedOrigin(uri), name: fileNameOf(uri) });
}
