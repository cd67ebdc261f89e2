import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll } from "vitest";
import { NodeThreadPool } from "../../src/runtime/node-thread-pool";

const folder = mkdtempSync(join(tmpdir(), "splitlens-pool-"));
const script = join(folder, "pool-worker.js");
buildSync({ entryPoints: ["src/engine/rpc/pool-worker.ts"], outfile: script, bundle: true, platform: "node" });
afterAll(() => rmSync(folder, { recursive: true }));

/** Real threads. `answers` counts, by kind, the tasks that gave a result, to show that the threads did the work. */
export function realPool(size, path = script) {
  const threads = new NodeThreadPool(path, size);
  const answers = { read: 0, score: 0, bin: 0, gather: 0, count: 0, sort: 0, grow: 0 };
  const start = (kind, setup) => {
    const tasks = threads.start(kind, setup);
    const run = async (task, urgency) => {
      const result = await tasks.run(task, urgency);
      if (result) answers[kind.name]++;
      return result;
    };
    return { ...tasks, run };
  };
  return { size, start, answers };
}
