import { createBirpc } from "birpc";
import type { Job } from "../../runtime/job";
import type { WorkerEngine } from "./worker-engine";
import {
  buffersHandedOver,
  modelIn,
  SAME_MODEL,
  withModel,
  type ClientApi,
  type Port,
  type WorkerApi,
} from "./worker-protocol";
import { toFailure, type Outcome } from "../../protocol/failure";

const PROGRESS_INTERVAL_MS = 80;

/** Answers the `EngineClient` at the other end of a port. */
export function serve(engine: WorkerEngine, port: Port): void {
  const running = new Map<number, AbortController>();
  let lastModel: unknown;

  function reporter(jobId: number): Job["onProgress"] {
    let last = { stage: "", time: 0 };
    return (stage, done) => {
      const time = performance.now();
      if (stage === last.stage && time - last.time < PROGRESS_INTERVAL_MS) return;
      last = { stage, time };
      void client.progress.asEvent(jobId, stage, done);
    };
  }

  async function run(jobId: number, method: string, sent: unknown[]): Promise<Outcome> {
    const model = modelIn(sent);
    if (typeof model === "object") lastModel = model;
    const args = model === SAME_MODEL ? withModel(sent, lastModel) : sent;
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
      post: (message: { r?: Outcome }) => port.post(message, buffersHandedOver(message.r)),
      on: port.on,
    },
  );
}
