import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

const CODE_SERVER_PREFIX = join(homedir(), ".cache", "splitlens", "code-server");

export function onPath(...names: string[]) {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find((path) => existsSync(path));
}

/** The code-server to use, installed from conda-forge if need be. Undefined if there is none to be had. */
export function findCodeServer() {
  const named = process.env.SPLITLENS_CODE_SERVER;
  if (named && !existsSync(named)) throw new Error(`SPLITLENS_CODE_SERVER names ${named}, which does not exist.`);
  const cached = join(CODE_SERVER_PREFIX, "bin", "code-server");
  const found = named || (existsSync(cached) ? cached : onPath("code-server"));
  if (found) return found;
  const conda = onPath("micromamba", "mamba", "conda");
  if (!conda || process.platform === "win32") return undefined;
  console.log(`Installing code-server from conda-forge into ${CODE_SERVER_PREFIX}`);
  const channel = ["--override-channels", "-c", "conda-forge"];
  execFileSync(conda, ["create", "-y", "-q", "-p", CODE_SERVER_PREFIX, ...channel, "code-server"], {
    stdio: "inherit",
  });
  return cached;
}

export const HOW_TO_GET_CODE_SERVER =
  "Install micromamba (code-server is then fetched from conda-forge), or install code-server and put it on PATH or in SPLITLENS_CODE_SERVER.";

export function findChromium() {
  const found =
    process.env.SPLITLENS_CHROMIUM ||
    onPath("chromium", "chromium-browser", "google-chrome", "microsoft-edge") ||
    ["/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"].find((path) => existsSync(path));
  if (!found)
    throw new Error("No browser found. Install Chromium or Chrome, and put it on PATH or in SPLITLENS_CHROMIUM.");
  return found;
}
