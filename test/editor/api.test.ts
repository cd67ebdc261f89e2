import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runTests } from "@vscode/test-electron";
import { build } from "esbuild";
import { expect, onTestFinished, test, vi } from "vitest";
import { Editor } from "../support/editor";
import { canHaveCodeServer, findDesktop } from "../support/find-editor.mts";

const paths = { extensionDevelopmentPath: resolve("."), extensionTestsPath: resolve("test-results/api-checks.js") };

async function runInCodeServer() {
  const editor = await Editor.start();
  onTestFinished(editor.close);
  await editor.page.goto(editor.server.urlOf(editor.workspace, paths));
  return editor.workspace;
}

async function runOnDesktop() {
  const [workspace, profile] = await Promise.all([0, 1].map(() => mkdtemp(join(tmpdir(), "splitlens-"))));
  onTestFinished(async () => {
    for (const folder of [workspace, profile]) await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  });
  const launchArgs = [workspace, "--user-data-dir", profile, "--disable-extensions"];
  await runTests({ ...paths, vscodeExecutablePath: await findDesktop(), launchArgs });
  return workspace;
}

const onDesktop = Boolean(process.env.SPLITLENS_VSCODE) || !canHaveCodeServer();

test(`the command passes its API checks in ${onDesktop ? "desktop VS Code" : "code-server"}`, async () => {
  const entryPoints = ["test/editor/api-checks.ts"];
  await build({ entryPoints, outfile: paths.extensionTestsPath, bundle: true, platform: "node", external: ["vscode"] });
  const workspace = await (onDesktop ? runOnDesktop() : runInCodeServer());

  const read = async () => JSON.parse(await readFile(join(workspace, "results.json"), "utf8"));
  const results = Object.entries(await vi.waitFor(read, { timeout: 90_000 }));
  expect(results.filter(([, result]) => result !== "passed")).toEqual([]);
  expect(results).not.toHaveLength(0);
}, 600_000);
