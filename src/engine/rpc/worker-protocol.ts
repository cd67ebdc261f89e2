import type { Outcome } from "../../protocol/failure";

/** One end of the channel between two threads. */
export interface Port {
  post(message: unknown, handedOver?: ArrayBuffer[]): void;
  on(listener: (message: unknown) => void): void;
}

/** What a client may ask of a worker. Any engine method of the shape `method(...args, job?)` goes through `run`. */
export interface WorkerApi {
  run(jobId: number, method: string, args: unknown[]): Promise<Outcome>;
  cancel(jobId: number): void;
}

/** In place of a subject's model, when it is the last one that was sent. A large tree then crosses only once. */
export const SAME_MODEL = "same";

/** The model of the subject that a call's arguments start with, if they do. */
export function modelIn([subject]: unknown[]): { key?: string } | typeof SAME_MODEL | undefined {
  return (subject as { model?: { key?: string } } | undefined)?.model;
}

export function withModel([subject, ...rest]: unknown[], model: unknown): unknown[] {
  return [{ ...(subject as object), model }, ...rest];
}

export interface ClientApi {
  progress(jobId: number, stage: string, done: number): void;
}

const handedOver = new WeakMap<object, ArrayBuffer[]>();

/**
 * A copy of less takes a few milliseconds. The first move makes V8 discard the thread's compiled code, and check every
 * later use of any typed array, which slows a fit by a sixth.
 */
const LEAST_MOVED_BYTES = 16_000_000;

/** Marks buffers of a result to be moved to the client if they are large. The worker can no longer use them. */
export function handOver<Result extends object>(result: Result, buffers: ArrayBuffer[]): Result {
  if (buffers.some(({ byteLength }) => byteLength >= LEAST_MOVED_BYTES)) handedOver.set(result, buffers);
  return result;
}

export function buffersHandedOver(outcome?: Outcome): ArrayBuffer[] {
  return (outcome && "value" in outcome && handedOver.get(outcome.value as object)) || [];
}
