import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { downloadAndUnzipVSCode } from "@vscode/test-electron";

const CODE_SERVER_PREFIX = join(homedir(), ".cache", "splitlens", "code-server");

export function onPath(...names: string[]) {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find((path) => existsSync(path));
}

const CACHED_CODE_SERVER = join(CODE_SERVER_PREFIX, "bin", "code-server");

function installedCodeServer() {
  const named = process.env.SPLITLENS_CODE_SERVER;
  if (named && !existsSync(named)) throw new Error(`SPLITLENS_CODE_SERVER names ${named}, which does not exist.`);
  return named || (existsSync(CACHED_CODE_SERVER) ? CACHED_CODE_SERVER : onPath("code-server"));
}

function conda() {
  return process.platform === "win32" ? undefined : onPath("micromamba", "mamba", "conda");
}

export function canHaveCodeServer() {
  return Boolean(installedCodeServer() ?? conda());
}

export const HOW_TO_GET_CODE_SERVER =
  "Install micromamba, which fetches code-server from conda-forge, or put code-server on PATH or in SPLITLENS_CODE_SERVER.";

/** The code-server to use, installed from conda-forge if need be. */
export function findCodeServer() {
  const installed = installedCodeServer();
  if (installed) return installed;
  const installer = conda();
  if (!installer) throw new Error(`No code-server found. ${HOW_TO_GET_CODE_SERVER}`);
  console.log(`Installing code-server from conda-forge into ${CODE_SERVER_PREFIX}`);
  const from = ["--override-channels", "-c", "conda-forge"];
  execFileSync(installer, ["create", "-y", "-q", "-p", CODE_SERVER_PREFIX, ...from, "code-server"], {
    stdio: "inherit",
  });
  return CACHED_CODE_SERVER;
}

/** The executable of desktop VS Code, downloaded into .vscode-test if none is named. */
export async function findDesktop() {
  try {
    return process.env.SPLITLENS_VSCODE || (await downloadAndUnzipVSCode());
  } catch (cause) {
    const advice = `Name its executable in SPLITLENS_VSCODE, or use code-server. ${HOW_TO_GET_CODE_SERVER}`;
    throw new Error(`Desktop VS Code could not be downloaded. ${advice}`, { cause });
  }
}

export function findChromium() {
  const found =
    process.env.SPLITLENS_CHROMIUM ||
    onPath("chromium", "chromium-browser", "google-chrome", "microsoft-edge") ||
    ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"].find((path) => existsSync(path));
  if (!found)
    throw new Error("No browser found. Install Chromium or Chrome, and put it on PATH or in SPLITLENS_CHROMIUM.");
  return found;
}
