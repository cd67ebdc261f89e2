import type { Job } from "./job";

/**
 * Long work that pauses often. It yields how much of it is done (0 to 1) when it knows, or a promise when it has nothing
 * to do until other threads answer.
 */
export type Steps<Result> = Generator<number | undefined | Promise<unknown>, Result, void>;

const SLICE_MS = 25;
const BLOCK = 1 << 14;

/** Whether a loop that goes over `rows` rows in each pass should yield: always if they are many, else once in `every`. */
export function isTimeToPause(rows: number, pass: number, every: number): boolean {
  return rows > 50_000 || pass % every === every - 1;
}

/** Runs `work` on the positions up to `count`, a block at a time, and yields between blocks. */
export function* inBlocks(count: number, work: (start: number, end: number) => void): Steps<void> {
  for (let start = 0; start < count; start += BLOCK) {
    work(start, Math.min(count, start + BLOCK));
    yield;
  }
}

/** `inBlocks` for work that costs much more than a call for each position. */
export function eachInBlocks(count: number, work: (position: number) => void): Steps<void> {
  return inBlocks(count, (start, end) => {
    for (let position = start; position < end; position++) work(position);
  });
}

/** Runs to the end without pausing, so the steps must not wait for a pool. `between` may throw to stop them. */
export function runNow<Result>(steps: Steps<Result>, between?: () => void): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (typeof step.value === "object") throw new Error("Steps that wait cannot be run at once.");
    between?.();
  }
}

/** Runs in slices, between which the thread hears other requests, such as one to cancel this. */
export async function runInSlices<Result>(steps: Steps<Result>, stage: string, job: Job = {}): Promise<Result> {
  let done = 0;
  try {
    for (;;) {
      job.signal?.throwIfAborted();
      const sliceEnd = performance.now() + SLICE_MS;
      let step;
      do {
        step = steps.next();
        if (step.done) return step.value;
        if (typeof step.value === "number") done = step.value;
      } while (typeof step.value !== "object" && performance.now() < sliceEnd);
      job.onProgress?.(stage, done);
      await pause(typeof step.value === "object" ? step.value : undefined);
    }
  } finally {
    abandon(steps);
  }
}

/** `runInSlices` for a stream: passes its items on, and pauses whenever making and using them has filled a slice. */
export async function* streamInSlices<Item extends { done: number }>(
  items: AsyncIterable<Item> | Iterable<Item>,
  stage: string,
  job: Job = {},
): AsyncGenerator<Item> {
  let sliceEnd = performance.now() + SLICE_MS;
  for await (const item of items) {
    if (performance.now() >= sliceEnd) {
      job.onProgress?.(stage, item.done);
      await pause();
      sliceEnd = performance.now() + SLICE_MS;
    }
    job.signal?.throwIfAborted();
    yield item;
  }
}

/** Returns to the event loop, where a request to cancel can arrive. Waits at most one slice for `until`. */
async function pause(until?: Promise<unknown>): Promise<void> {
  if (until) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    await Promise.race([until, new Promise((resume) => (timer = setTimeout(resume, SLICE_MS)))]);
    return clearTimeout(timer);
  }
  // Both ways come back at once, where the shortest timer takes 1 ms in Node and 4 ms in a browser. But at its first
  // message event Node loads its whole HTTP client, which takes longer than a small fit.
  const { setImmediate } = globalThis as { setImmediate?: (resume: () => void) => void };
  if (setImmediate) return new Promise((resume) => setImmediate(resume));
  const { port1, port2 } = new MessageChannel();
  await new Promise((resume) => {
    port1.onmessage = resume;
    port2.postMessage(0);
  });
  port1.close();
}

/** Lets unfinished steps run their `finally` blocks. */
function abandon(steps: Steps<unknown>): void {
  steps.return(undefined);
}

export function* waitFor<Result>(promise: Promise<Result>, done?: () => number): Steps<Result> {
  let outcome: PromiseSettledResult<Result> | undefined;
  const settled = Promise.allSettled([promise]).then(([result]) => (outcome = result));
  while (!outcome) {
    yield done?.();
    yield settled;
  }
  if (outcome.status === "rejected") throw outcome.reason;
  return outcome.value;
}

/** Reports the steps' progress as part of a larger job, in which they run from `from` to `to`. */
export function* within<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  try {
    for (;;) {
      const step = steps.next();
      if (step.done) return step.value;
      yield typeof step.value === "number" ? from + (to - from) * step.value : step.value;
    }
  } finally {
    abandon(steps);
  }
}

/**
 * Runs each in turn until it ends or waits, so that a pool can work for several of them at once.
 * @param mostWaiting No more are started while this many wait, since each holds memory.
 */
export function* together<Result>(all: Steps<Result>[], mostWaiting: number = Infinity): Steps<Result[]> {
  const results: Result[] = [];
  const done = all.map(() => 0);
  const running = new Map(all.entries());
  try {
    while (running.size > 0) {
      const waits: Promise<unknown>[] = [];
      for (const [index, steps] of running) {
        if (waits.length >= mostWaiting) break;
        let step = steps.next();
        for (; !step.done && typeof step.value !== "object"; step = steps.next()) {
          if (step.value !== undefined) done[index] = step.value;
          yield done.reduce((sum, part) => sum + part) / all.length;
        }
        if (step.done) {
          results[index] = step.value;
          done[index] = 1;
          running.delete(index);
        } else waits.push(step.value as Promise<unknown>);
      }
      if (waits.length > 0) yield Promise.race(waits);
    }
    return results;
  } finally {
    all.forEach(abandon);
  }
}
