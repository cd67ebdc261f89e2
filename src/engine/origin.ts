import type { TestFile } from "../analysis/test-set/read-test-set";
import type { ReadOptions } from "../model/read-options";
import type { Source } from "../table/source";
import { openFile } from "./file-source";

/** A local file, which the worker reads itself, or content that only the editor can supply. */
export type Origin = { path: string } | { bytes: Uint8Array } | { text: string };

export interface TestOrigin extends Omit<TestFile, "open"> {
  origin: Origin;
}

export async function openOrigin(origin: Origin): Promise<{ source: Source; overrides: ReadOptions }> {
  // An editor has already decoded its text, so the encoding of the file behind it no longer applies.
  if ("text" in origin) return { source: new Blob([origin.text]), overrides: { encoding: "utf-8" } };
  if ("bytes" in origin) return { source: new Blob([origin.bytes as Uint8Array<ArrayBuffer>]), overrides: {} };
  return { source: await openFile(origin.path), overrides: {} };
}

export function testFileAt({ origin, ...file }: TestOrigin): TestFile {
  return { ...file, open: () => openOrigin(origin) };
}
