import { parentPort } from "node:worker_threads";
import { createBirpc } from "birpc";
import type { Job } from "../model/job";
import { crewOf } from "./crew/thread-crew";
import { WorkerEngine } from "./worker-engine";
import { buffersHandedOver, toFailure, type ClientApi, type Outcome, type WorkerApi } from "./worker-protocol";

const PROGRESS_INTERVAL_MS = 80;

const engine = new WorkerEngine(crewOf());
const running = new Map<number, AbortController>();

function reporter(jobId: number): Job["onProgress"] {
  let last = { stage: "", time: 0 };
  return (stage, done) => {
    const time = performance.now();
    if (stage === last.stage && time - last.time < PROGRESS_INTERVAL_MS) return;
    last = { stage, time };
    void client.progress.asEvent(jobId, stage, done);
  };
}

async function run(jobId: number, method: string, args: unknown[]): Promise<Outcome> {
  const controller = new AbortController();
  running.set(jobId, controller);
  const job: Job = { signal: controller.signal, onProgress: reporter(jobId) };
  try {
    return { value: await Reflect.apply(Reflect.get(engine, method), engine, [...args, job]) };
  } catch (error) {
    return { failure: toFailure(error) };
  } finally {
    running.delete(jobId);
  }
}

const client = createBirpc<ClientApi, WorkerApi>(
  { run, cancel: (jobId) => running.get(jobId)?.abort() },
  {
    post: (message: { r?: Outcome }) => parentPort!.postMessage(message, buffersHandedOver(message.r)),
    on: (listener) => parentPort!.on("message", listener),
  },
);
