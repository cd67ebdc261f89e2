import type { TaskKind } from "../../runtime/thread-pool";
import type { Part, SentPart } from "../../table/csv/parts";
import { readAddress } from "./file-source";

/**
 * Reads a part that came as an address. A thread works on one part at a time, so one buffer serves them all. A new one
 * for each would set off full garbage collections.
 */
export function withContentRead<Setup, Result>(kind: TaskKind<Setup, Part, Result>): TaskKind<Setup, SentPart, Result> {
  return {
    name: kind.name,
    prepare(setup, throwIfStopped) {
      const work = kind.prepare(setup, throwIfStopped);
      let buffer = new Uint8Array();
      return async ({ content, ...part }) => {
        if (content instanceof Uint8Array) return work({ ...part, content });
        if (buffer.length < content.size) buffer = new Uint8Array(2 * content.size);
        return work({ ...part, content: await readAddress(content, buffer) });
      };
    },
  };
}
