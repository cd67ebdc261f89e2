import { getHeapStatistics } from "node:v8";

/** Node itself uses none above 14. */
export const OUT_OF_MEMORY_EXIT_CODE = 86;

/** V8 collects garbage before it is halfway from what is live to its limit, so past this share most is live. */
const FULL_SHARE = 0.88;
/** The young generation counts towards V8's limit, but long-lived objects cannot use it. */
const YOUNG_BYTES = 192 * 2 ** 20;
const CHECK_MS = 20;

/** Calls back, between slices of work, when the heap is nearly full. A full one would end in a crash and a native stack. */
export function onHeapNearlyFull(callback: () => void): void {
  const { heap_size_limit: limit } = getHeapStatistics();
  const most = FULL_SHARE * Math.max(limit / 2, limit - YOUNG_BYTES);
  setInterval(() => getHeapStatistics().used_heap_size > most && callback(), CHECK_MS).unref();
}
