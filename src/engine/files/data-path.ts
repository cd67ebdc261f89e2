import { InputError } from "../../protocol/errors";
import { DRIVE, namesOf, sameFileSystem, sharedNames, type Place } from "./file-location";

/**
 * How a tree file names its data: by a relative path, or in full on another drive. No path leads to another file system
 * or host, so data there is named as if it lay beside the tree.
 */
export function dataPathFrom(tree: Place, data: Place): string {
  const path = namesBetween(tree, data).join("/");
  if (path.includes("\\"))
    throw new InputError(`A tree file cannot name ${path}, since a backslash stands for a folder there. Rename it.`);
  return path;
}

function namesBetween(tree: Place, data: Place): string[] {
  const [from, to] = [namesOf(tree).slice(0, -1), namesOf(data)];
  if (!sameFileSystem(tree, data)) return to.slice(-1);
  const shared = Math.min(sharedNames(tree, data), from.length);
  if (shared === 0 && DRIVE.test(to[0])) return [to[0].toLowerCase(), ...to.slice(1)];
  return [...from.slice(shared).map(() => ".."), ...to.slice(shared)];
}

/** The path of a tree's data. It is on the tree file's own host whatever `named` says, so opening it calls no other. */
export function resolveDataPath(tree: Place, named: string): string {
  const steps = named.split(/[/\\]/);
  const names = DRIVE.test(steps[0]) ? [steps.shift()!] : namesOf(tree).slice(0, -1);
  const rootLength = DRIVE.test(names[0]) ? 1 : 0;
  if (steps[0] === "") names.length = rootLength;
  for (const step of steps) {
    if (step === "..") names.length = Math.max(rootLength, names.length - 1);
    else if (step !== "" && step !== ".") names.push(step);
  }
  return `/${names.join("/")}`;
}
