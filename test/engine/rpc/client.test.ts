import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { EngineClient, WorkerStopped } from "../../../src/engine/rpc/client";
import { nodeThreads } from "../../../src/engine/rpc/node-thread";
import { PagedTree } from "../../../src/engine/rpc/packed-tree";
import { fromFailure, toFailure } from "../../../src/protocol/failure";
import { InputError } from "../../../src/protocol/errors";

const folder = mkdtempSync(join(tmpdir(), "splitlens-"));
const script = join(folder, "worker.js");
const entryPoints = { worker: "src/engine/rpc/worker.ts", "pool-worker": "src/engine/rpc/pool-worker.ts" };
beforeAll(() => build({ entryPoints, outdir: folder, bundle: true, platform: "node" }));
afterAll(() => rmSync(folder, { recursive: true }));

function start(path = script) {
  const client = new EngineClient(nodeThreads(path));
  onTestFinished(() => client.dispose());
  return client;
}

test("reads a file in the worker and sends back its tree", async () => {
  const client = start();
  expect((await client.call("loadFrom", [{ path: "media/samples/churn.csv" }, {}])).rows).toBe(3000);
  const tree = new PagedTree((await client.call("fitPacked", [{ target: "churned" }])).packed);
  expect(tree.node(0).classCounts).toEqual([2168, 832]);
});

test("an editor's text is not decoded a second time", async () => {
  const table = await start().call("loadFrom", [{ text: "größe,y\n1,a\n2,b\n" }, { encoding: "windows-1252" }]);
  expect(table.columns[0].name).toBe("größe");
});

test("bad input arrives as an InputError", async () => {
  const client = start();
  await expect(client.call("loadFrom", [{ text: "" }, {}])).rejects.toThrow(InputError);
  await expect(client.call("loadFrom", [{ path: join(folder, "absent.csv") }, {}])).rejects.toThrow(InputError);
  await expect(client.call("loadFrom", [{ path: folder }, {}])).rejects.toThrow(InputError);
  const details = { code: "too-large", remedy: { sample: 500 } } as const;
  expect(fromFailure(structuredClone(toFailure(new InputError("Too large.", details))))).toMatchObject({ details });
});

test("cancelling stops a fit and keeps the columns", async () => {
  const client = start();
  const noise = (row: number, column: number) => Math.abs(Math.sin(row * 12.9898 + column * 78.233) * 43758.5453) % 1;
  const line = (row: number) => [1, 2, 3, 4].map((column) => noise(row, column).toFixed(5)).join(",");
  const text = ["a,b,c,y", ...Array.from({ length: 300_000 }, (_, row) => line(row))].join("\n");
  await client.call("loadFrom", [{ text }, {}]);

  const controller = new AbortController();
  const job = { signal: controller.signal, onProgress: () => controller.abort() };
  await expect(client.call("fitPacked", [{ target: "y", prune: "none" }], job)).rejects.toMatchObject({
    name: "AbortError",
  });
  expect((await client.call("fit", [{ target: "y", maxDepth: 0 }])).nodes[0].rows).toBe(300_000);
});

test.each(["process.exit(3)", "throw new Error('broken')"])("a worker that ends by %s fails its calls", async (end) => {
  const crashing = join(folder, "crashing.js");
  writeFileSync(crashing, `require("node:worker_threads").parentPort.on("message", () => { ${end} })`);
  const client = start(crashing);
  await expect(client.call("fit", [{ target: "y" }])).rejects.toThrow(WorkerStopped);
  expect(client.stopped).toBe(true);
  await expect(client.call("fit", [{ target: "y" }])).rejects.toThrow(WorkerStopped);
});
