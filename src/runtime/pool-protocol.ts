import type { Outcome } from "../protocol/failure";

/** What a pool may ask of one of its threads. */
export interface PoolWorkerApi {
  /** `stopped` is shared, so that a thread deep in a task sees it set. */
  join(groupId: number, kind: string, setup: unknown, stopped: Int32Array): void;
  run(groupId: number, task: unknown): Promise<Outcome>;
  leave(groupId: number): void;
}
