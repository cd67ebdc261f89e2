import { readFileSync, rmSync, writeFileSync } from "node:fs";
import type { Editor } from "./editor";

/** Runs ahead of the real worker. It logs each engine call, and obeys a fault file beside it. */
const PRELUDE = `(() => {
  const fs = require("node:fs");
  const fault = () => fs.existsSync(__dirname + "/fault") && fs.readFileSync(__dirname + "/fault", "utf8");
  process.on("message", ({ m, a }) => {
    fs.appendFileSync(__dirname + "/calls", (m === "run" ? a[1] : m) + "\\n");
    if (fault() === "crash") process.exit(7);
  });
  const post = process.send.bind(process);
  process.send = function send(...message) {
    if (fault() === "stall") setTimeout(send, 20, ...message);
    else post(...message);
  };
})();
`;

/** Patches the editor's own installed copy of the worker. Call it before the first fit. */
export function workerFaults({ server }: Editor) {
  const { inDist } = server;
  writeFileSync(inDist("worker.js"), PRELUDE + readFileSync(inDist("worker.js"), "utf8"));
  writeFileSync(inDist("calls"), "");
  return {
    /** `crash` ends a worker at its next message. `stall` holds back its answers. */
    start: (fault: "crash" | "stall") => writeFileSync(inDist("fault"), fault),
    end: () => rmSync(inDist("fault"), { force: true }),
    count: (call: string) => readFileSync(inDist("calls"), "utf8").split(`${call}\n`).length - 1,
  };
}
