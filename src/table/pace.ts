import type { Job } from "../model/job";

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

/** Sorts positions by their texts' code units. A long list is split at a pivot first, so that no step takes long. */
export async function pacedSort(positions: number[], texts: string[], pace: Pace): Promise<number[]> {
  const compare = (a: number, b: number): number => (texts[a] < texts[b] ? -1 : texts[a] > texts[b] ? 1 : a - b);
  if (positions.length <= BLOCK) return positions.sort(compare);
  const spread = Array.from({ length: 101 }, (_, step) => positions[Math.floor((step * positions.length) / 101)]);
  const pivot = spread.sort(compare)[50];
  const sides: number[][] = [[], []];
  await pacedEach(positions.length, pace, (at) => sides[Number(compare(positions[at], pivot) > 0)].push(positions[at]));
  const lower = await pacedSort(sides[0], texts, pace);
  await pace(1);
  return lower.concat(await pacedSort(sides[1], texts, pace));
}
