// Opens the sample table in VS Code with the extension: on the desktop if there is one, and otherwise in code-server.
import { spawnSync } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { startCodeServer } from "../test/support/code-server.ts";
import { findDesktop, onPath } from "../test/support/find-editor.mts";
import { serveSamples } from "../test/support/samples.ts";

const SAMPLES = resolve("media/samples");
const HINT = "Right-click churn.csv in the Explorer and choose Fit Decision Tree.";

async function openOnDesktop(): Promise<void> {
  const program = process.env.SPLITLENS_VSCODE || onPath("code", "codium") || (await findDesktop());
  const args = [`--extensionDevelopmentPath=${resolve(".")}`, SAMPLES, join(SAMPLES, "churn.csv")];
  console.log(HINT);
  // Windows runs a .cmd file only through its shell.
  const { status, error } = program.endsWith(".cmd")
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(" "), { stdio: "inherit", shell: true })
    : spawnSync(program, args, { stdio: "inherit" });
  if (error) throw error;
  process.exitCode = status ?? 1;
}

async function serve(): Promise<void> {
  const home = await mkdtemp(join(tmpdir(), "splitlens-"));
  try {
    const server = await startCodeServer(home);
    const address = await serveSamples(server, join(home, "samples"));
    console.log(
      `\nVS Code with SplitLens is at\n\n  ${address}\n\n${HINT} Ctrl+C stops it and discards its copy of the samples.`,
    );
    await new Promise((stop) => ["SIGINT", "SIGTERM", "SIGHUP"].forEach((signal) => process.on(signal, stop)));
    await server.stop();
  } finally {
    await rm(home, { recursive: true, force: true, maxRetries: 5 });
  }
}

const hasDesktop = process.platform !== "linux" || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
await (hasDesktop ? openOnDesktop() : serve()).catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
