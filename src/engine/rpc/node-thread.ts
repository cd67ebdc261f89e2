import { Worker } from "node:worker_threads";
import type { StartThread } from "./client";

/** @param script The path of the bundled worker.ts. */
export function nodeThreads(script: string): StartThread {
  return (onEnd) => {
    const worker = new Worker(script);
    worker.on("error", (error: Error) => onEnd(error.message, error));
    worker.on("exit", (code) => onEnd(`exit code ${code}`));
    return {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.on("message", listener),
      end: () => worker.terminate(),
    };
  };
}
