import type { Job } from "./job";

const BUSY_MILLISECONDS = 30;

/** Awaited between small steps of work, with the share that is done. Rejects once the job is cancelled. */
export type Pace = (done: number) => Promise<void>;

export function paceOf(job: Job | undefined, stage: string): Pace {
  let rested = performance.now();
  return async (done) => {
    if (performance.now() - rested > BUSY_MILLISECONDS) {
      job?.onProgress?.(stage, done);
      // A cancel message arrives only between macrotasks.
      await new Promise((resolve) => setTimeout(resolve));
      rested = performance.now();
    }
    job?.signal?.throwIfAborted();
  };
}

const BLOCK = 1 << 14;

/** Runs `step` for each position up to `count`, pausing between blocks of them. */
export async function pacedEach(count: number, pace: Pace, step: (position: number) => void): Promise<void> {
  for (let start = 0; start < count; start += BLOCK) {
    for (let position = start; position < Math.min(count, start + BLOCK); position++) step(position);
    await pace(1);
  }
}
