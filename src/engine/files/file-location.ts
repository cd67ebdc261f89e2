/** Where a file is, as the parts of its URI. The path has forward slashes, as in `/c:/work/data.csv`. */
export interface Place {
  scheme: string;
  authority: string;
  path: string;
  query?: string;
}

export const DRIVE = /^[a-z]:$/i;

export function namesOf({ path }: Place): string[] {
  return path.split("/").filter(Boolean);
}

/** Names as they compare. On a Windows drive or share, letter case does not count. */
function keysOf(place: Place): string[] {
  const names = namesOf(place);
  const isWindows = DRIVE.test(names[0]) || (place.scheme === "file" && place.authority !== "");
  return isWindows ? names.map((name) => name.toLowerCase()) : names;
}

export function sameFileSystem(a: Place, b: Place): boolean {
  return a.scheme === b.scheme && a.authority.toLowerCase() === b.authority.toLowerCase();
}

/** How many names two paths start with alike. */
export function sharedNames(a: Place, b: Place): number {
  const [first, second] = [keysOf(a), keysOf(b)];
  const differing = first.findIndex((key, index) => key !== second[index]);
  return differing < 0 ? first.length : differing;
}

export function isInside(folder: Place, file: Place): boolean {
  return sameFileSystem(folder, file) && sharedNames(folder, file) === namesOf(folder).length;
}

/** The same for every way to spell a place. */
export function keyOf(place: Place): string {
  return JSON.stringify([place.scheme, place.authority.toLowerCase(), keysOf(place), place.query ?? ""]);
}

export function sameFile(a: Place, b: Place): boolean {
  return keyOf(a) === keyOf(b);
}
