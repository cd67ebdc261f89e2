import { exec } from "node:child_process";
import { cpSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { name, version } from "../../package.json";
import { filesIn, LARGE_ROWS, largeTable, watchThreads } from "./installed";

const NOT_SOURCE = [".git", ".vscode-test", "dist", "node_modules", "test-results"];

const home = realpathSync.native(mkdtempSync(join(tmpdir(), "splitlens-npm-")));
/** An unbuilt copy of the working tree, so that npm has to build, and the checkout's dist is left alone. */
const source = join(home, "source");

// A Git hook's variables would point these commands at the checkout's own repository.
const env = Object.fromEntries(Object.entries(process.env).filter(([variable]) => !variable.startsWith("GIT_")));
// Through a shell, since npm is a .cmd file on Windows.
const run = async (command, cwd) => (await promisify(exec)(command, { cwd, env })).stdout;

beforeAll(async () => {
  cpSync(resolve("."), source, { recursive: true, filter: (path) => !NOT_SOURCE.includes(relative(".", path)) });
  const author = "-c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
  await run(`git init -q && git add -A && git ${author} commit -q --no-verify -m source`, source);
  writeFileSync(join(home, "large.csv"), largeTable());
});
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));

async function tarball() {
  symlinkSync(resolve("node_modules"), join(source, "node_modules"), "junction");
  await run("npm pack --pack-destination ..", source);
  return `../${name}-${version}.tgz`;
}

test.each([
  ["the tarball", tarball],
  ["a git URL", () => `git+${pathToFileURL(source)}`],
])(
  "installed from %s, the command fits trees, on threads too",
  async (_, specify) => {
    const project = mkdtempSync(join(home, "project-"));
    writeFileSync(join(project, "package.json"), "{}");
    await run(`npm install --prefer-offline --no-audit --no-fund "${await specify()}"`, project);
    const installed = join(project, "node_modules", name);
    const files = filesIn(installed);
    expect(files).toEqual(expect.arrayContaining(["LICENSE", "dist/third-party-notices.txt"]));
    expect(files.filter((path) => /^(src|test|scripts)\/|webview|\.map$/.test(path))).toEqual([]);

    const threadsAnswered = watchThreads(installed);
    const fit = async (args) => JSON.parse(await run(`npm exec --no -- splitlens fit ${args} --format json`, project));
    const sample = `node_modules/${name}/media/samples/eight-rows.csv --target label`;
    const small = await fit(`${sample} --criterion entropy`);
    expect(small.nodes[0].gain).toBeCloseTo(0.548795, 6);
    expect(threadsAnswered()).toBe(false);

    expect(await run(`npm exec --no -- splitlens fit ${sample} --format svg`, project)).toMatch(/^<svg /);

    const large = await fit("../large.csv --target y --threads 2");
    expect(large.nodes.map(({ rows }) => rows / LARGE_ROWS)).toEqual([1, 0.6, 0.4]);
    expect(large.nodes[0].split).toMatchObject({ column: "a", threshold: 599.5 });
    expect(threadsAnswered()).toBe(true);
  },
  // For a git URL, npm installs every development dependency before it builds.
  600_000,
);
