import { range } from "d3-array";
import type { ThreadPool, TaskKind } from "./thread-pool";
import { waitFor, type Steps } from "./steps";

/** Enough work to outweigh the messages about it. */
const BATCH_CELLS = 400_000;

/** A kind of small, independent tasks, which are sent in batches. */
export function batchTaskKind<Setup, Task, Result>(
  name: string,
  prepare: (setup: Setup) => (task: Task) => Result,
): BatchTaskKind<Setup, Task, Result> {
  return {
    name,
    prepare(setup) {
      const work = prepare(setup);
      return (tasks) => tasks.map((task) => work(task));
    },
  };
}

export interface BatchTaskKind<Setup, Task, Result> extends TaskKind<Setup, Task[], Result[]> {
  prepare(setup: Setup): (tasks: Task[]) => Result[];
}

/** Does tasks of `cellsEach` on the pool's threads or, without one, on this thread. The results are in the tasks' order. */
export function* runBatches<Setup, Task, Result>(
  kind: BatchTaskKind<Setup, Task, Result>,
  setup: Setup,
  tasks: Task[],
  cellsEach: number,
  pool?: ThreadPool,
): Steps<Result[]> {
  const size = Math.ceil(BATCH_CELLS / cellsEach);
  const batches = range(0, tasks.length, size).map((first) => tasks.slice(first, first + size));
  if (!pool || batches.length < 2) {
    const work = kind.prepare(setup);
    const results: Result[][] = [];
    for (const batch of batches) {
      results.push(work(batch));
      yield;
    }
    return results.flat() as Result[];
  }
  const group = pool.start(kind, setup);
  try {
    return (yield* waitFor(
      Promise.all(batches.map((batch) => group.run(batch, Number.MAX_SAFE_INTEGER))),
    )).flat() as Result[];
  } finally {
    group.stop();
  }
}
