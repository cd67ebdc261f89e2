import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

export const LARGE_ROWS = 600_000;

/** Large enough for threads to read it and to grow its tree. `y` is "high" exactly where `a` is 600 or more. */
export function largeTable() {
  const row = (index) => `${index % 1000},${index % 977},${index % 89},${index % 1000 < 600 ? "low" : "high"}\n`;
  return `a,b,c,y\n${Array.from({ length: LARGE_ROWS }, (_, index) => row(index)).join("")}`;
}

/** Paths from the folder, with forward slashes. */
export function filesIn(folder) {
  return readdirSync(folder, { recursive: true })
    .filter((path) => statSync(join(folder, path)).isFile())
    .map((path) => path.replaceAll("\\", "/"))
    .sort();
}

/** Has an installed copy's threads leave a mark when they answer. Returns whether one has. */
export function watchThreads(folder) {
  const script = join(folder, "dist", "pool-worker.js");
  const prelude = `((port, post = port.postMessage.bind(port)) => {
    port.postMessage = (...message) => (require("node:fs").writeFileSync(__filename + ".answered", ""), post(...message));
  })(require("node:worker_threads").parentPort);\n`;
  writeFileSync(script, prelude + readFileSync(script, "utf8"));
  return () => existsSync(`${script}.answered`);
}
