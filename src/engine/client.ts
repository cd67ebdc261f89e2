import { Worker } from "node:worker_threads";
import { createBirpc, type BirpcReturn } from "birpc";
import type { Job } from "../model/job";
import type { WorkerEngine } from "./worker-engine";
import { fromFailure, type ClientApi, type WorkerApi } from "./worker-protocol";

type Method = keyof WorkerEngine;
type ArgumentsOf<Name extends Method> = WorkerEngine[Name] extends (...all: infer All) => unknown
  ? Required<All> extends [...infer Leading, Job]
    ? Leading
    : never
  : never;
type ResultOf<Name extends Method> = WorkerEngine[Name] extends (...all: never[]) => infer Result
  ? Awaited<Result>
  : never;

/** The worker ended while work was waiting on it. */
export class WorkerStopped extends Error {
  override readonly name = "WorkerStopped";
}

/** An engine on a thread of its own. */
export class EngineClient {
  private readonly worker: Worker;
  private readonly rpc: BirpcReturn<WorkerApi, ClientApi>;
  private readonly jobs = new Map<number, Job>();
  private nextJobId = 0;

  /** @param script The path of the bundled worker.ts. */
  constructor(script: string) {
    this.worker = new Worker(script);
    this.rpc = createBirpc<WorkerApi, ClientApi>(
      { progress: (jobId, stage, done) => this.jobs.get(jobId)?.onProgress?.(stage, done) },
      {
        post: (message) => this.worker.postMessage(message),
        on: (listener) => this.worker.on("message", listener),
        timeout: -1,
      },
    );
    this.worker.on("error", (cause) => this.rpc.$close(new WorkerStopped(cause.message, { cause })));
    this.worker.on("exit", (code) => this.rpc.$close(new WorkerStopped(`exit code ${code}`)));
  }

  /** Once true, the table is gone and only a new client can work. */
  get stopped(): boolean {
    return this.rpc.$closed;
  }

  /** Settles only when the worker has really stopped working on the call, cancelled or not. */
  async call<Name extends Method>(method: Name, args: ArgumentsOf<Name>, job: Job = {}): Promise<ResultOf<Name>> {
    job.signal?.throwIfAborted();
    if (this.stopped) throw new WorkerStopped("it had already ended");
    const jobId = this.nextJobId++;
    const cancel = (): void => {
      if (!this.stopped) void this.rpc.cancel.asEvent(jobId);
    };
    this.jobs.set(jobId, job);
    job.signal?.addEventListener("abort", cancel);
    try {
      const outcome = await this.rpc.run(jobId, method, args);
      if ("value" in outcome) return outcome.value as ResultOf<Name>;
      job.signal?.throwIfAborted();
      throw fromFailure(outcome.failure);
    } finally {
      this.jobs.delete(jobId);
      job.signal?.removeEventListener("abort", cancel);
    }
  }

  async dispose(): Promise<void> {
    await this.worker.terminate();
  }
}
