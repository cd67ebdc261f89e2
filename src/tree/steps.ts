import type { Job } from "../model/job";

/** Long work that pauses often, yielding how much of it is done (0 to 1) when it knows. */
export type Steps<Result> = Generator<number | undefined, Result, void>;

const SLICE_MS = 25;

export function runNow<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Runs in slices, between which the thread hears other requests, such as one to cancel this. */
export async function runInSlices<Result>(steps: Steps<Result>, stage: string, job: Job = {}): Promise<Result> {
  let done = 0;
  for (;;) {
    job.signal?.throwIfAborted();
    const sliceEnd = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
      done = step.value ?? done;
    } while (performance.now() < sliceEnd);
    job.onProgress?.(stage, done);
    await new Promise((resume) => setTimeout(resume));
  }
}

/** Reports the steps' progress as part of a larger job, in which they run from `from` to `to`. */
export function* within<Result>(from: number, to: number, steps: Steps<Result>): Steps<Result> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    yield step.value === undefined ? undefined : from + (to - from) * step.value;
  }
}
