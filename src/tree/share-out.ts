import { range } from "d3-array";
import type { Crew, Trade } from "../model/crew";
import { waitFor, type Steps } from "./steps";

/** Enough work to outweigh the messages about it. */
const BATCH_CELLS = 400_000;

/** A trade of small, independent tasks, which are sent in batches. */
export function inBatches<Setup, Task, Result>(
  name: string,
  prepare: (setup: Setup) => (task: Task) => Result,
): BatchTrade<Setup, Task, Result> {
  return {
    name,
    prepare(setup) {
      const work = prepare(setup);
      return (tasks) => tasks.map((task) => work(task));
    },
  };
}

export interface BatchTrade<Setup, Task, Result> extends Trade<Setup, Task[], Result[]> {
  prepare(setup: Setup): (tasks: Task[]) => Result[];
}

/** Does tasks of `cellsEach` on the crew's threads or, without one, on this. The results are in the tasks' order. */
export function* shareOut<Setup, Task, Result>(
  trade: BatchTrade<Setup, Task, Result>,
  setup: Setup,
  tasks: Task[],
  cellsEach: number,
  crew?: Crew,
): Steps<Result[]> {
  const size = Math.ceil(BATCH_CELLS / cellsEach);
  const batches = range(0, tasks.length, size).map((first) => tasks.slice(first, first + size));
  if (!crew || batches.length < 2) {
    const work = trade.prepare(setup);
    const results: Result[][] = [];
    for (const batch of batches) {
      results.push(work(batch));
      yield;
    }
    return results.flat() as Result[];
  }
  const team = crew.hire(trade, setup);
  try {
    return (yield* waitFor(
      Promise.all(batches.map((batch) => team.run(batch, Number.MAX_SAFE_INTEGER))),
    )).flat() as Result[];
  } finally {
    team.dismiss();
  }
}
