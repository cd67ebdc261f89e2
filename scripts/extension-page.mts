// VS Code's page for an installed extension shows pictures and follows links only at web addresses, of which there are none.
// The manual, which ships with the extension, has both.
import { readFileSync } from "node:fs";

/** What only a reader of the repository needs, such as how to build it. */
const FOR_CLONES = /<!-- clone -->.*?<!-- \/clone -->\n+/gs;
const PICTURE = /^!\[.*\n+/gm;
const RELATIVE_LINK = /\[([^\]]+)\]\([^):]+\)/g;

/** A Markdown file of the project's root, made to stand alone. */
export function standalonePage(path: string): string {
  return readFileSync(path, "utf8").replace(FOR_CLONES, "").replace(PICTURE, "").replace(RELATIVE_LINK, "$1");
}
