import { createBirpc, type BirpcReturn } from "birpc";
import type { Job } from "../../runtime/job";
import type { AnswerOf, QueryName, RequestOf } from "../../protocol/queries";
import type { PackedSubject, WorkerEngine } from "./worker-engine";
import { modelIn, SAME_MODEL, withModel, type ClientApi, type Port, type WorkerApi } from "./worker-protocol";
import { outOfMemory } from "../../protocol/errors";
import { fromFailure } from "../../protocol/failure";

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

interface Thread extends Port {
  end(): unknown;
}

/** Starts a worker on this platform. `onEnd` hears of its end, whether that was asked for or not. */
export type StartThread = (onEnd: (reason: string, cause?: Error, isOutOfMemory?: boolean) => void) => Thread;

/** An engine in a worker of its own. */
export class EngineClient {
  private readonly thread: Thread;
  private readonly rpc: BirpcReturn<WorkerApi, ClientApi>;
  private readonly jobs = new Map<number, Job>();
  private nextJobId = 0;
  private sentModelKey?: string;

  constructor(start: StartThread) {
    this.thread = start((reason, cause, isOutOfMemory) =>
      this.rpc.$close(isOutOfMemory ? outOfMemory() : new WorkerStopped(reason, { cause })),
    );
    this.rpc = createBirpc<WorkerApi, ClientApi>(
      { progress: (jobId, stage, done) => this.jobs.get(jobId)?.onProgress?.(stage, done) },
      { post: (message) => this.thread.post(message), on: this.thread.on, timeout: -1 },
    );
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
      const outcome = await this.rpc.run(jobId, method, this.withoutSentModel(args));
      if ("value" in outcome) return outcome.value as ResultOf<Name>;
      job.signal?.throwIfAborted();
      throw fromFailure(outcome.failure);
    } finally {
      this.jobs.delete(jobId);
      job.signal?.removeEventListener("abort", cancel);
    }
  }

  ask<Name extends QueryName>(
    subject: PackedSubject,
    name: Name,
    request: RequestOf<Name>,
    job?: Job,
  ): Promise<AnswerOf<Name>> {
    return this.call("askPacked", [subject, name, request], job) as Promise<AnswerOf<Name>>;
  }

  async dispose(): Promise<void> {
    await this.thread.end();
  }

  private withoutSentModel(args: unknown[]): unknown[] {
    const model = modelIn(args);
    if (typeof model !== "object") return args;
    if (model.key !== undefined && model.key === this.sentModelKey) return withModel(args, SAME_MODEL);
    this.sentModelKey = model.key;
    return args;
  }
}

/** Starts a worker when one is first wanted, and another if that one ends. */
export class LazyEngine {
  private client?: EngineClient;

  constructor(private readonly start: StartThread) {}

  get running(): EngineClient {
    if (!this.client || this.client.stopped) this.client = new EngineClient(this.start);
    return this.client;
  }

  dispose(): void {
    void this.client?.dispose();
    this.client = undefined;
  }
}
