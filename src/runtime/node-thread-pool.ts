import { availableParallelism } from "node:os";
import { join } from "node:path";
import { Worker } from "node:worker_threads";
import { createBirpc, type BirpcReturn } from "birpc";
import TinyQueue from "tinyqueue";
import { allocate, type ThreadPool, type TaskGroup, type TaskKind } from "./thread-pool";
import { fromFailure } from "../protocol/failure";
import type { PoolWorkerApi } from "./pool-protocol";

/** Past this, the work that only one thread can do takes most of the time. */
const MOST_THREADS = 16;
/** An idle thread collects no garbage, so it would keep a closed table's memory for good. */
const IDLE_MS = 20_000;

interface PoolWorker {
  worker: Worker;
  rpc: BirpcReturn<PoolWorkerApi>;
  groups: Set<number>;
  busy: boolean;
}

interface QueuedTask {
  priority: number;
  order: number;
  stopped: Int32Array;
  start(poolWorker: PoolWorker): Promise<void>;
}

/** The pool for a bundle that lies beside pool-worker.js. There is none on one core, or where memory cannot be shared. */
export function threadPoolOf(threads: number = Math.min(MOST_THREADS, availableParallelism())): ThreadPool | undefined {
  if (threads < 2 || typeof SharedArrayBuffer === "undefined") return undefined;
  return new NodeThreadPool(join(__dirname, "pool-worker.js"), threads);
}

/** Starts its threads when there is first work for them, and never keeps the process alive without any. */
export class NodeThreadPool implements ThreadPool {
  private workers: PoolWorker[] = [];
  private readonly waiting = new TinyQueue<QueuedTask>([], (a, b) => b.priority - a.priority || a.order - b.order);
  private lastId = 0;
  private idleTimer?: NodeJS.Timeout;

  /** @param script The path of the bundled pool-worker.ts. */
  constructor(
    private readonly script: string,
    readonly size: number,
  ) {}

  start<Setup, Task, Result>(kind: TaskKind<Setup, Task, Result>, setup: Setup): TaskGroup<Task, Result> {
    const groupId = ++this.lastId;
    const stopped = allocate(Int32Array, 1, this);
    const perform = async ({ rpc, groups }: PoolWorker, task: Task): Promise<Result> => {
      if (!groups.has(groupId)) void rpc.join.asEvent(groupId, kind.name, setup, stopped);
      groups.add(groupId);
      const outcome = await rpc.run(groupId, task);
      if ("failure" in outcome) throw fromFailure(outcome.failure);
      return outcome.value as Result;
    };
    this.assign();
    return {
      run: (task, priority = 0) =>
        new Promise((resolve, reject) => {
          const start = (poolWorker: PoolWorker): Promise<void> =>
            perform(poolWorker, task).then(resolve, (error) => void (stopped[0] || reject(error)));
          this.waiting.push({ priority, order: ++this.lastId, stopped, start });
          this.assign();
        }),
      stop: () => {
        Atomics.store(stopped, 0, 1);
        for (const { rpc, groups } of this.workers)
          if (groups.delete(groupId) && !rpc.$closed) void rpc.leave.asEvent(groupId);
      },
    };
  }

  private assign(): void {
    this.workers = this.workers.filter(({ rpc }) => !rpc.$closed);
    while (this.workers.length < this.size) this.workers.push(this.startWorker());
    for (const poolWorker of this.workers) {
      while (this.waiting.peek()?.stopped[0]) this.waiting.pop();
      if (poolWorker.busy || this.waiting.length === 0) continue;
      poolWorker.busy = true;
      poolWorker.worker.ref();
      void this.waiting
        .pop()!
        .start(poolWorker)
        .then(() => {
          poolWorker.busy = false;
          poolWorker.worker.unref();
          this.assign();
        });
    }
    clearTimeout(this.idleTimer);
    if (!this.workers.some(({ busy }) => busy)) this.idleTimer = setTimeout(() => this.endWorkers(), IDLE_MS).unref();
  }

  private startWorker(): PoolWorker {
    const worker = new Worker(this.script);
    const rpc = createBirpc<PoolWorkerApi>(
      {},
      { post: (message) => worker.postMessage(message), on: (listener) => worker.on("message", listener), timeout: -1 },
    );
    worker.on("error", (error: Error) => rpc.$close(error));
    worker.on("exit", (code) => rpc.$close(new Error(`A thread ended with exit code ${code}.`)));
    worker.unref();
    return { worker, rpc, groups: new Set(), busy: false };
  }

  private endWorkers(): void {
    for (const { worker } of this.workers.splice(0)) void worker.terminate();
  }
}
