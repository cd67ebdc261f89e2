import { readdir, readFile, writeFile } from "node:fs/promises";
import type { Metafile } from "esbuild";

const RULE = "=".repeat(80);
const PREFACE = "SplitLens bundles these packages, or parts of them. Each is under its own licence, given below.";
/** Greedy, so that a package nested in another is found. A metafile's paths have forward slashes on every system. */
const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /licen[cs]e|notice|copying/i;
/** A few packages give their licence only at the end of their README. */
const README_LICENCE = /^Copyright .*Permission .*/ms;

/** Writes the licences of the packages that put any bytes into a bundle or an asset, such as a font. */
export async function writeNotices(metafiles: Metafile[]): Promise<void> {
  const folders = metafiles
    .flatMap(({ outputs }) => Object.values(outputs))
    .flatMap(({ inputs }) => Object.entries(inputs))
    .flatMap(([path, { bytesInOutput }]) => (bytesInOutput > 0 && PACKAGE_FOLDER.exec(path)?.[0]) || []);
  // Two folders may hold the same version of a package.
  const notices = new Set(await Promise.all([...new Set(folders)].map(noticeOf)));
  await writeFile("dist/third-party-notices.txt", `${[PREFACE, ...[...notices].sort()].join("\n\n")}\n`);
}

async function noticeOf(folder: string): Promise<string> {
  const { name, version, license, author, homepage } = JSON.parse(await readFile(`${folder}/package.json`, "utf8"));
  // Creative Commons' text names no author, and asks that one is credited.
  const credit = [`${name} ${version} (${license})`, author?.name ?? author, homepage].filter(Boolean);
  return [[RULE, ...credit, RULE].join("\n"), ...(await legalTextsOf(folder))].join("\n\n");
}

async function legalTextsOf(folder: string): Promise<string[]> {
  const files = (await readdir(folder)).sort();
  const read = (names: RegExp): Promise<string[]> =>
    Promise.all(files.filter((file) => names.test(file)).map((file) => readFile(`${folder}/${file}`, "utf8")));
  const texts = await read(LEGAL_FILE);
  if (texts.length === 0) texts.push(...(await read(/^readme/i)).flatMap((text) => README_LICENCE.exec(text) ?? []));
  if (texts.length === 0) throw new Error(`${folder} is bundled, but has no licence text to put in the notices.`);
  return texts.map((text) => text.trim());
}
