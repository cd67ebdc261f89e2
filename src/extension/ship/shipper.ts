import { EngineClient, type StartThread } from "../../engine/rpc/client";
import type { Shipping } from "../../engine/shipping";
import type { Job } from "../../runtime/job";

/** Does work on finished trees. Each task has a worker of its own, so it needs no data and holds up no fit. */
export class Shipper {
  constructor(private readonly startThread: StartThread) {}

  async run<Task extends keyof Shipping>(
    task: Task,
    request: Parameters<Shipping[Task]>[0],
    job?: Job,
  ): Promise<Awaited<ReturnType<Shipping[Task]>>> {
    const engine = new EngineClient(this.startThread);
    try {
      return (await engine.call("ship", [task, request], job)) as Awaited<ReturnType<Shipping[Task]>>;
    } finally {
      void engine.dispose();
    }
  }
}
