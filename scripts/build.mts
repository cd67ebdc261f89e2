import { mkdir, rm, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import * as esbuild from "esbuild";
import { standalonePage } from "./extension-page.mts";
import { writeNotices } from "./notices.mts";

const { watch = false } = parseArgs({ options: { watch: { type: "boolean" } } }).values;

const shared: esbuild.BuildOptions = {
  bundle: true,
  outdir: "dist",
  minify: !watch,
  sourcemap: watch,
  metafile: true,
  logLevel: "warning",
};

/** Leaves a module to a bundle of its own, which is read only when it is imported. */
function apart(filter: RegExp, path: string): esbuild.Plugin {
  return { name: path, setup: (build) => build.onResolve({ filter }, () => ({ path, external: true })) };
}

/** Mermaid is two thirds of the code, and Node would parse it at every start. */
const rendererApart = apart(/\/renderer$/, "./renderer.js");

/** The extension runs on the editor's own Node, which is version 20 in VS Code 1.100. */
const forNode: esbuild.BuildOptions = { ...shared, platform: "node", target: "node20", plugins: [rendererApart] };

const bundles: esbuild.BuildOptions[] = [
  {
    ...forNode,
    entryPoints: {
      extension: "src/extension/node.ts",
      worker: "src/engine/rpc/worker.ts",
      "pool-worker": "src/engine/rpc/pool-worker.ts",
      renderer: "src/diagram/renderer.ts",
    },
    external: ["vscode"],
  },
  {
    ...shared,
    entryPoints: { "web-extension": "src/extension/web.ts" },
    platform: "browser",
    format: "cjs",
    target: "chrome130",
    external: ["vscode"],
  },
  {
    ...shared,
    entryPoints: { "web-worker": "src/engine/rpc/web-worker.ts" },
    platform: "browser",
    target: "chrome130",
  },
  { ...forNode, entryPoints: { "cli-main": "src/cli/main.ts" }, target: "node26" },
  {
    ...forNode,
    entryPoints: { cli: "src/cli/launch.ts" },
    plugins: [apart(/^\.\/main$/, "./cli-main.js")],
    // As a `require`, the import spares Node a scan of the whole bundle for its exports.
    supported: { "dynamic-import": false },
    banner: { js: "#!/usr/bin/env node" },
  },
  {
    ...shared,
    entryPoints: { webview: "src/webview/main.tsx" },
    platform: "browser",
    target: "chrome130",
    loader: { ".ttf": "file" },
    assetNames: "[name]",
  },
];

/** Node runs TypeScript, but not imports without extensions, which src has. */
async function importBundled(path: string) {
  const { outputFiles } = await esbuild.build({ entryPoints: [path], bundle: true, format: "esm", write: false });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const { treeJsonSchema } = await importBundled("scripts/tree-json-schema.mts");
await rm("dist", { recursive: true, force: true });
await mkdir("dist");
await writeFile("dist/tree.schema.json", JSON.stringify(treeJsonSchema(), null, 2));
for (const page of ["README.md", "CHANGELOG.md"]) await writeFile(`dist/${page}`, standalonePage(page));
if (watch) {
  for (const options of bundles) await (await esbuild.context({ ...options, logLevel: "info" })).watch();
} else {
  // esbuild prints its own errors.
  const builds = await Promise.allSettled(bundles.map((options) => esbuild.build(options)));
  const metafiles = builds.flatMap((build) => (build.status === "fulfilled" ? [build.value.metafile!] : []));
  if (metafiles.length < builds.length) process.exitCode = 1;
  else await writeNotices(metafiles);
}
