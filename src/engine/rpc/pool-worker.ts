import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { TaskKind } from "../../runtime/thread-pool";
import { partScoring } from "../../analysis/predict/score-parts";
import { partReading } from "../../table/build-in-parts";
import { branchGrowing } from "../../tree/grow/grow-in-parallel";
import { packFilling } from "../../tree/partition/node-ordered-data";
import { rootCounting, rootSorting } from "../../tree/grow/root-search-cache";
import { binning } from "../../tree/search/binned/bins";
import { withContentRead } from "../files/part-content";
import { toFailure } from "../../protocol/failure";
import type { PoolWorkerApi } from "../../runtime/pool-protocol";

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
