import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { TaskKind } from "../../runtime/thread-pool";
import { partScoring } from "../../analysis/predict/score-parts";
import { partReading } from "../../table/build-in-parts";
import { branchGrowing } from "../../tree/grow/grow-in-parallel";
import { packFilling } from "../../tree/partition/node-ordered-data";
import { rootCounting, rootSorting } from "../../tree/grow/root-search-cache";
import { binning } from "../../tree/search/binned/bins";
import type { Part, SentPart } from "../../table/csv/parts";
import { readAddress } from "../files/file-source";
import { toFailure } from "../../protocol/failure";
import type { PoolWorkerApi } from "../../runtime/pool-protocol";

/** A thread works on one part at a time, so each is read into the same buffer. New ones would cause full collections. */
function withContentRead<Setup, Result>(kind: TaskKind<Setup, Part, Result>): TaskKind<Setup, SentPart, Result> {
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

const TASK_KINDS: TaskKind<never, never, unknown>[] = [
  withContentRead(partReading),
  withContentRead(partScoring),
  binning,
  packFilling,
  rootCounting,
  rootSorting,
  branchGrowing,
];

const groups = new Map<number, (task: never) => unknown>();

createBirpc<object, PoolWorkerApi>(
  {
    join(groupId, name, setup, stopped) {
      const throwIfStopped = (): void => {
        if (Atomics.load(stopped, 0)) throw new Error("The work was cancelled.");
      };
      const kind = TASK_KINDS.find((known) => known.name === name)!;
      let work: (task: never) => unknown;
      // Prepared by the first task, which can report a failure.
      groups.set(groupId, (task) => (work ??= kind.prepare(setup as never, throwIfStopped))(task));
    },
    async run(groupId, task) {
      try {
        return { value: await groups.get(groupId)!(task as never) };
      } catch (error) {
        return { failure: toFailure(error) };
      }
    },
    leave: (groupId) => void groups.delete(groupId),
  },
  { post: (message) => parentPort!.postMessage(message), on: (listener) => parentPort!.on("message", listener) },
);
