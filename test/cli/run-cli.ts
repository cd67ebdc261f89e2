import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "splitlens-cli-"));
const script = join(folder, "cli.js");
const entryPoints = { cli: "src/cli/main.ts", "pool-worker": "src/engine/rpc/pool-worker.ts" };
buildSync({ entryPoints, outdir: folder, bundle: true, platform: "node", logLevel: "error" });
afterAll(() => rmSync(folder, { recursive: true }));

export function splitlens(...args) {
  return splitlensWith({}, ...args);
}

/** @param options Those of `spawnSync`. */
export function splitlensWith(options, ...args) {
  const all = { encoding: "utf8", maxBuffer: 2 ** 30, ...options };
  const { status, stdout, stderr } = spawnSync(process.execPath, [script, ...args], all);
  return { status, stdout, stderr };
}

/** The path of a file that lasts as long as the test file does. It is written if there is content. */
export function scratchFile(name, content = undefined) {
  if (content !== undefined) writeFileSync(join(folder, name), content);
  return join(folder, name);
}
