import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build } from "esbuild";
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { EngineClient, WorkerStopped } from "../../../src/engine/rpc/client";
import { nodeProcesses } from "../../../src/engine/rpc/node-process";
import { PagedTree } from "../../../src/engine/rpc/packed-tree";
import { fromFailure, toFailure } from "../../../src/protocol/failure";
import { InputError } from "../../../src/protocol/errors";
import { workerCount } from "../../support/count-workers";

const folder = mkdtempSync(join(tmpdir(), "splitlens-"));
const script = join(folder, "worker.js");
const entryPoints = { worker: "src/engine/rpc/worker.ts", "pool-worker": "src/engine/rpc/pool-worker.ts" };
beforeAll(() => build({ entryPoints, outdir: folder, bundle: true, platform: "node" }));
afterAll(() => rmSync(folder, { recursive: true }));

const noise = (row: number, column: number) => Math.abs(Math.sin(row * 12.9898 + column * 78.233) * 43758.5453) % 1;

function start(path = script) {
  const client = new EngineClient(nodeProcesses(path));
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
  writeFileSync(crashing, `process.on("message", () => { ${end} })`);
  const client = start(crashing);
  await expect(client.call("fit", [{ target: "y" }])).rejects.toThrow(WorkerStopped);
  expect(client.stopped).toBe(true);
  await expect(client.call("fit", [{ target: "y" }])).rejects.toThrow(WorkerStopped);
});

test("a fit that fills the worker's heap ends in a message", async () => {
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=48");
  onTestFinished(() => void vi.unstubAllEnvs());
  const client = start();
  const lines = Array.from({ length: 10_000 }, (_, row) => `${noise(row, 1)},k${Math.floor(1000 * noise(row, 2))}`);
  await client.call("loadFrom", [{ text: ["a,y", ...lines].join("\n") }, {}]);
  const failure = await client.call("fitPacked", [{ target: "y", prune: "none" }]).catch((error) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(failure.message).toMatch(/ran out of memory/);
  expect(client.stopped).toBe(true);
});

test("a model is sent once, and again after another", async () => {
  const sent: string[] = [];
  const client = new EngineClient((onEnd) => {
    const worker = nodeProcesses(script)(onEnd);
    const post = (message) => {
      if (message.a?.[1] === "askPacked") sent.push(message.a[2][0].model.key ?? "");
      worker.post(message);
    };
    return { ...worker, post };
  });
  onTestFinished(() => client.dispose());
  await client.call("loadFrom", [{ path: "media/samples/churn.csv" }, {}]);
  const segmentCounts: number[] = [];
  for (const maxLeaves of [2, 2, 3, 3, 2]) {
    const recipe = { target: "churned", prune: "none", maxLeaves } as const;
    const model = { ...(await client.call("fitPacked", [recipe])), key: `${maxLeaves} leaves` };
    const { segments } = await client.ask({ model }, "allSegments", { order: "estimate", descending: true });
    segmentCounts.push(segments.length);
  }
  expect(segmentCounts).toEqual([2, 2, 3, 3, 2]);
  expect(sent).toEqual(["2 leaves", "", "3 leaves", "", "2 leaves"]);
});

test("a closed worker's process ends, which returns its memory", async () => {
  await expect.poll(workerCount).toBe(0);
  const client = start();
  await client.call("loadFrom", [{ path: "media/samples/churn.csv" }, {}]);
  expect(workerCount()).toBe(1);
  await client.dispose();
  await expect.poll(workerCount).toBe(0);
});
