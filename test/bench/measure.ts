import { spawnSync } from "node:child_process";
import { median } from "d3-array";

const REPORT_MEMORY = `data:text/javascript,process.on("exit",()=>console.error(1024*process.resourceUsage().maxRSS))`;

/** One cold run of the command line: its seconds and peak bytes, and how it ended. */
export function tryCli(...args) {
  const started = performance.now();
  const { status, stderr } = spawnSync(process.execPath, ["--import", REPORT_MEMORY, "dist/cli.js", ...args], {
    encoding: "utf8",
    stdio: ["ignore", "ignore", "pipe"],
  });
  const whole = (performance.now() - started) / 1000;
  return { status, stderr, whole, bytes: Number(stderr.trim().split("\n").at(-1)) };
}

export function runCli(...args) {
  const run = tryCli(...args);
  if (run.status !== 0) throw new Error(run.stderr);
  return run;
}

export const times = (count, run) => Array.from({ length: count }, run);

export async function medianOf(count, measure) {
  const figures = [];
  for (let run = 0; run < count; run++) figures.push(await measure(run));
  return median(figures);
}

export async function millisecondsOf(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export const wordSeconds = (seconds) => `${seconds.toFixed(seconds < 0.1 ? 3 : seconds < 10 ? 2 : 1)} s`;
export const wordMs = (ms) => `${ms.toFixed(ms < 10 ? 1 : 0)} ms`;
export const wordBytes = (bytes) => `${(bytes / 1e6).toFixed(0)} MB`;

/** A peer's figure, and how many times ours it is. */
export const against = (ours, theirs, word = wordSeconds) => `${word(theirs)} (${(theirs / ours).toFixed(1)}×)`;

export function publicTable(name) {
  if (!process.env.SPLITLENS_SHARED_DATA) throw new NoPublicTables();
  return `${process.env.SPLITLENS_SHARED_DATA}/real/${name}.csv`;
}

export class NoPublicTables extends Error {
  message = "Not run: set SPLITLENS_SHARED_DATA to the folder of public tables.";
}
