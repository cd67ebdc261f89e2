import { EngineClient, type StartThread } from "./client";
import type { TreeFileService } from "../files/tree-file-service";
import type { Job } from "../../runtime/job";

/** Calls a `TreeFileService`. Each task has a worker of its own, so it needs no data and holds up no fit. */
export class TreeFileClient {
  constructor(private readonly startThread: StartThread) {}

  async run<Task extends keyof TreeFileService>(
    task: Task,
    request: Parameters<TreeFileService[Task]>[0],
    job?: Job,
  ): Promise<Awaited<ReturnType<TreeFileService[Task]>>> {
    const engine = new EngineClient(this.startThread);
    try {
      return (await engine.call("treeFileTask", [task, request], job)) as Awaited<ReturnType<TreeFileService[Task]>>;
    } finally {
      void engine.dispose();
    }
  }
}
