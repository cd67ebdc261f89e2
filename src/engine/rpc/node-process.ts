import { fork } from "node:child_process";
import { OUT_OF_MEMORY_EXIT_CODE } from "../../runtime/node-heap";
import type { StartThread } from "./client";

/** Enough of what a dying worker prints to hold its cause. */
const LOG_LENGTH = 8000;

/**
 * Starts each worker as a process. A thread would share the editor's capped heap with every extension, could crash them
 * all by filling it, and would leave a closed table's memory with the allocator.
 * @param script The path of the bundled worker.ts.
 */
export function nodeProcesses(script: string): StartThread {
  return (onEnd) => {
    const child = fork(script, {
      serialization: "advanced",
      stdio: ["ignore", "ignore", "pipe", "ipc"],
      // The editor's own flags would have it listen for a debugger too.
      execArgv: [],
      env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    });
    let log = "";
    child.stderr?.on("data", (text) => (log = (log + text).slice(-LOG_LENGTH)));
    child.on("error", (error) => onEnd(error.message, error));
    const ended = new Promise<void>((resolve) =>
      child.on("close", (code, signal) => {
        // SIGKILL is how a system that is short of memory ends its largest process.
        const isOutOfMemory = code === OUT_OF_MEMORY_EXIT_CODE || signal === "SIGKILL" || /out of memory/i.test(log);
        onEnd(signal ?? `exit code ${code}`, log ? new Error(log) : undefined, isOutOfMemory);
        resolve();
      }),
    );
    return {
      // A message to a worker that has just ended fails, and `close` says why.
      post: (message) => child.send(message as object, () => undefined),
      on: (listener) => child.on("message", listener),
      end: () => (child.kill(), ended),
    };
  };
}
