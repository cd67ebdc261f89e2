import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { basename, delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { findCodeServer } from "./find-editor.mts";

const QUIET_SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.tips.enabled": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "chat.disableAIFeatures": true,
  "git.enabled": false,
  "extensions.ignoreRecommendations": true,
  "extensions.autoCheckUpdates": false,
  "telemetry.telemetryLevel": "off",
  "files.autoSave": "off",
};

export interface ServerOptions {
  /** Leaves Workspace Trust on, so that a new folder opens in Restricted Mode. */
  restricted?: boolean;
  /** Folders of other extensions to install. */
  others?: string[];
}

/** Serves VS Code with splitlens.vsix installed, on a free loopback port, keeping all its state under `home`. */
export async function startCodeServer(
  home: string,
  settings: object = {},
  { restricted, others = [] }: ServerOptions = {},
) {
  const program = findCodeServer();
  const [userData, extensions] = [join(home, "user-data"), join(home, "extensions")];
  await mkdir(join(userData, "User"), { recursive: true });
  await writeFile(join(userData, "User", "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  await writeFile(join(home, "config.yaml"), "auth: none\n");

  const folders = ["--user-data-dir", userData, "--extensions-dir", extensions, "--config", join(home, "config.yaml")];
  // With VS Code's own variables, as in its terminal, code-server would hand over to the running editor.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(VSCODE_|CODE_SERVER_|PORT$)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: dirname(program) + delimiter + process.env.PATH,
    XDG_DATA_HOME: home,
    EXTENSIONS_GALLERY: "{}",
  };
  // The first installation lists whatever is already in the folder.
  for (const other of others) await cp(other, join(extensions, basename(other)), { recursive: true });
  await promisify(execFile)(program, [...folders, "--install-extension", resolve("splitlens.vsix")], { env });

  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  if (!restricted) offline.push("--disable-workspace-trust");
  // Its own process group, so that its extension hosts end with it.
  const server = spawn(program, [...folders, ...offline, "--bind-addr", "127.0.0.1:0"], { env, detached: true });
  const exited = once(server, "exit");
  const kill = () => server.exitCode === null && server.signalCode === null && process.kill(-server.pid!, "SIGKILL");
  process.once("exit", kill);

  let log = "";
  const host = await new Promise<string>((found, failed) => {
    const read = (chunk: Buffer) => {
      const address = /listening on http:\/\/([\d.:]+)/.exec((log += chunk));
      if (address) found(address[1]);
    };
    server.stdout.on("data", read);
    server.stderr.on("data", read);
    exited.then(() => failed(new Error(`code-server did not start:\n${log}`)), failed);
  });

  return {
    extensions,
    /** A file among the installed copy's bundles. */
    inDist(name: string) {
      const installed = readdirSync(extensions).find((folder) => folder.startsWith("splitlens.splitlens"))!;
      return join(extensions, installed, "dist", name);
    },
    /**
     * @param opened A folder, a .code-workspace file, or nothing for an empty window.
     * @param paths Start-up options of the workbench that take a path, such as `openFile`.
     */
    urlOf(opened: string | undefined, paths: Record<string, string> = {}) {
      const payload = Object.entries(paths).map(([option, path]) => [option, `vscode-remote://${host}${path}`]);
      const place = opened ? { [opened.endsWith(".code-workspace") ? "workspace" : "folder"]: opened } : { ew: "true" };
      return `http://${host}/?${new URLSearchParams({ ...place, payload: JSON.stringify(payload) })}`;
    },
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
