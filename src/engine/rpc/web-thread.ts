import type { StartThread } from "./client";

/** @param script The bundled web-worker.ts itself, since VS Code starts no worker from a remote extension's address. */
export function webThreads(script: Uint8Array): StartThread {
  const url = URL.createObjectURL(new Blob([script as BlobPart], { type: "text/javascript" }));
  return (onEnd) => {
    const worker = new Worker(url, { name: "SplitLens" });
    const end = (reason: string): void => {
      worker.terminate();
      onEnd(reason);
    };
    worker.addEventListener("error", ({ message }) => end(message ?? "it could not start"));
    return {
      post: (message) => worker.postMessage(message),
      on: (listener) => worker.addEventListener("message", ({ data }) => listener(data)),
      end: () => end("it was closed"),
    };
  };
}
