import { cp } from "node:fs/promises";
import type { CodeServer } from "./code-server.ts";

/**
 * Copies the samples into a folder, and returns the address that `npm start` prints.
 * It names no file to open, because VS Code would then open that file at each reload instead of restoring the tabs.
 */
export async function serveSamples(server: CodeServer, folder: string) {
  await cp("media/samples", folder, { recursive: true });
  return server.urlOf(folder);
}
