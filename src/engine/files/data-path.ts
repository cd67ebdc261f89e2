import { URI, Utils } from "vscode-uri";
import { InputError } from "../../protocol/errors";
import { DRIVE, namesOf, sameFileSystem, sharedNames, type FileLocation } from "./file-location";

/**
 * How a tree file names its data: by a relative path, or in full on another drive. No path leads to another file system
 * or host, so data there is named as if it lay beside the tree.
 */
export function dataPathFrom(tree: FileLocation, data: FileLocation): string {
  const path = namesBetween(tree, data).join("/");
  if (path.includes("\\"))
    throw new InputError(`A tree file cannot name ${path}, since a backslash stands for a folder there. Rename it.`);
  return path;
}

function namesBetween(tree: FileLocation, data: FileLocation): string[] {
  const [from, to] = [namesOf(tree).slice(0, -1), namesOf(data)];
  if (!sameFileSystem(tree, data)) return to.slice(-1);
  const shared = Math.min(sharedNames(tree, data), from.length);
  if (shared === 0 && DRIVE.test(to[0])) return [to[0].toLowerCase(), ...to.slice(1)];
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)];
}

/** Where a tree's data is. That is on the tree file's own host whatever `named` says, so opening it calls no other. */
export function dataUriOf<Uri extends FileLocation & { with(change: object): Uri }>(tree: Uri, named: string): Uri {
  const [drive, path] = splitDrive(named.replaceAll("\\", "/"));
  const [treeDrive, treePath] = splitDrive(tree.path);
  const resolved = Utils.resolvePath(URI.from({ scheme: "file", path: treePath }), "..", path);
  return tree.with({ path: (drive || treeDrive) + resolved.path, query: "", fragment: "" });
}

/** A drive is set aside while a path is resolved, so that `..` cannot climb out of it. */
function splitDrive(path: string): [drive: string, rest: string] {
  const [, drive, rest] = /^\/?([a-z]:)(\/.*)/is.exec(path) ?? [];
  return drive ? [`/${drive}`, rest] : ["", path];
}
