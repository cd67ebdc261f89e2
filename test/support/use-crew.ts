import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { afterAll } from "vitest";
import { ThreadCrew } from "../../src/engine/crew/thread-crew";

const folder = mkdtempSync(join(tmpdir(), "splitlens-crew-"));
const script = join(folder, "hand.js");
buildSync({ entryPoints: ["src/engine/crew/hand.ts"], outfile: script, bundle: true, platform: "node" });
afterAll(() => rmSync(folder, { recursive: true }));

/** Real threads. `answers` counts, by trade, the tasks that gave a result, to show that the threads did the work. */
export function realCrew(size, path = script) {
  const threads = new ThreadCrew(path, size);
  const answers = { read: 0, bin: 0, "line up": 0, count: 0, sort: 0, grow: 0 };
  const hire = (trade, setup) => {
    const team = threads.hire(trade, setup);
    const run = async (task, urgency) => {
      const result = await team.run(task, urgency);
      if (result) answers[trade.name]++;
      return result;
    };
    return { ...team, run };
  };
  return { size, hire, answers };
}
