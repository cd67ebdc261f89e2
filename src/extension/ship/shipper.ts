import * as vscode from "vscode";
import { EngineClient } from "../../engine/client";
import type { Delivery, Destination, Shipping } from "../../engine/shipping";
import { InputError } from "../../model/input-error";
import type { Job } from "../../model/job";
import { fileNameOf, sameFile } from "../file-content";

/** Does work on finished trees. Each task has a worker of its own, so it needs no data and holds up no fit. */
export class Shipper {
  constructor(private readonly workerScript: string) {}

  async run<Task extends keyof Shipping>(
    task: Task,
    request: Parameters<Shipping[Task]>[0],
    job?: Job,
  ): Promise<Awaited<ReturnType<Shipping[Task]>>> {
    const engine = new EngineClient(this.workerScript);
    try {
      return (await engine.call("ship", [task, request], job)) as Awaited<ReturnType<Shipping[Task]>>;
    } finally {
      void engine.dispose();
    }
  }
}

/** Writes what a task makes, never over a file in `keep`. A worker writes a local file itself, and atomically. */
export async function writeTo<Result extends Delivery>(
  target: vscode.Uri,
  keep: (vscode.Uri | undefined)[],
  make: (to: Destination) => Promise<Result>,
): Promise<Result> {
  if (keep.some((uri) => uri && sameFile(uri, target)))
    throw new InputError(
      `${fileNameOf(target)} is a file that this work reads, so it was not replaced. Choose another name.`,
    );
  const paths = keep.flatMap((uri) => (uri?.scheme === "file" ? [uri.fsPath] : []));
  const result = await make(target.scheme === "file" ? { path: target.fsPath, keep: paths } : undefined);
  if (result.bytes) await vscode.workspace.fs.writeFile(target, result.bytes);
  return result;
}
