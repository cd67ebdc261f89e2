import type { Outcome } from "../worker-protocol";

/** What a crew may ask of one of its threads. */
export interface HandApi {
  /** `dismissed` is shared, so that a thread deep in a task sees it set. */
  join(teamId: number, trade: string, setup: unknown, dismissed: Int32Array): void;
  run(teamId: number, task: unknown): Promise<Outcome>;
  leave(teamId: number): void;
}
