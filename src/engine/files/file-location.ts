/** Where a file is, as the parts of its URI. The path has forward slashes, as in `/c:/work/data.csv`. */
export interface FileLocation {
  scheme: string;
  authority: string;
  path: string;
  query?: string;
}

export const DRIVE = /^[a-z]:$/i;

export function namesOf({ path }: FileLocation): string[] {
  return path.split("/").filter(Boolean);
}

/** Names as they compare. On a Windows drive or share, letter case does not count. */
function keysOf(file: FileLocation): string[] {
  const names = namesOf(file);
  const isWindows = DRIVE.test(names[0]) || (file.scheme === "file" && file.authority !== "");
  return isWindows ? names.map((name) => name.toLowerCase()) : names;
}

export function sameFileSystem(a: FileLocation, b: FileLocation): boolean {
  return a.scheme === b.scheme && a.authority.toLowerCase() === b.authority.toLowerCase();
}

/** How many names two paths start with alike. */
export function sharedNames(a: FileLocation, b: FileLocation): number {
  const [first, second] = [keysOf(a), keysOf(b)];
  const differing = first.findIndex((key, index) => key !== second[index]);
  return differing < 0 ? first.length : differing;
}

export function isInside(folder: FileLocation, file: FileLocation): boolean {
  return sameFileSystem(folder, file) && sharedNames(folder, file) === namesOf(folder).length;
}

/** The same for every way to spell a location. */
export function keyOf(file: FileLocation): string {
  return JSON.stringify([file.scheme, file.authority.toLowerCase(), keysOf(file), file.query ?? ""]);
}

export function sameFile(a: FileLocation, b: FileLocation): boolean {
  return keyOf(a) === keyOf(b);
}
