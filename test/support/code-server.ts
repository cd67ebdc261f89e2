import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, globSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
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
  env?: Record<string, string>;
}

export type CodeServer = Awaited<ReturnType<typeof startCodeServer>>;

/** The program, arguments and environment of a code-server that keeps all its state under `home`. */
async function commandIn(home: string) {
  const program = findCodeServer();
  const config = join(home, "config.yaml");
  await writeFile(config, "auth: none\n");
  const folders = ["--user-data-dir", join(home, "user-data"), "--extensions-dir", join(home, "extensions")];
  // With VS Code's own variables, as in its terminal, code-server would hand over to the running editor.
  const inherited = Object.entries(process.env).filter(([name]) => !/^(VSCODE_|CODE_SERVER_|PORT$)/.test(name));
  const env = {
    ...Object.fromEntries(inherited),
    PATH: dirname(program) + delimiter + process.env.PATH,
    XDG_DATA_HOME: home,
    EXTENSIONS_GALLERY: "{}",
  };
  return { program, args: [...folders, "--config", config], env };
}

/** Installs splitlens.vsix, once for each time it is packaged, and returns the installed folder. */
export async function installExtension() {
  const [vsix, cache] = [resolve("splitlens.vsix"), resolve(".vscode-test/installed")];
  const installed = join(cache, String((await stat(vsix)).mtimeMs));
  if (!existsSync(installed)) {
    await rm(cache, { recursive: true, force: true });
    await mkdir(cache, { recursive: true });
    const home = await mkdtemp(join(cache, "home-"));
    const { program, args, env } = await commandIn(home);
    await promisify(execFile)(program, [...args, "--install-extension", vsix], { env });
    await rename(join(home, "extensions"), installed);
  }
  return join(
    installed,
    (await readdir(installed)).find((name) => name.startsWith("splitlens."))!,
  );
}

/** Serves VS Code on a free loopback port, with its own copy of the installed extension, which a test may alter. */
export async function startCodeServer(home: string, settings: object = {}, options: ServerOptions = {}) {
  const { restricted, others = [] } = options;
  const [user, extensions] = [join(home, "user-data", "User"), join(home, "extensions")];
  await mkdir(user, { recursive: true });
  await writeFile(join(user, "settings.json"), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  const installed = await installExtension();
  // At its first start, VS Code takes whatever is in this folder as installed.
  for (const folder of [installed, ...others])
    await cp(folder, join(extensions, basename(folder)), { recursive: true });

  const { program, args, env } = await commandIn(home);
  const offline = ["--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  if (!restricted) offline.push("--disable-workspace-trust");
  // Its own process group, so that its extension hosts end with it.
  const server = spawn(program, [...args, ...offline, "--bind-addr", "127.0.0.1:0"], {
    env: { ...env, ...options.env },
    detached: true,
  });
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
    log: () => log,
    /** A file among the installed copy's bundles. */
    inDist: (name: string) => join(extensions, basename(installed), "dist", name),
    /** How many editors with unsaved changes VS Code has backed up. It does so about a second after a change. */
    backups: () => globSync("Backups/*/*/*", { cwd: user }).length,
    /**
     * @param opened A folder, a .code-workspace file, or nothing for an empty window.
     * @param paths Start-up options of the workbench that take a path, such as `openFile`.
     */
    urlOf(opened: string | undefined, paths: Record<string, string> = {}) {
      const payload = Object.entries(paths).map(([option, path]) => [option, `vscode-remote://${host}${path}`]);
      const target = opened
        ? { [opened.endsWith(".code-workspace") ? "workspace" : "folder"]: opened }
        : { ew: "true" };
      return `http://${host}/?${new URLSearchParams({ ...target, ...(payload.length > 0 && { payload: JSON.stringify(payload) }) })}`;
    },
    async stop() {
      process.off("exit", kill);
      kill();
      await exited;
    },
  };
}
