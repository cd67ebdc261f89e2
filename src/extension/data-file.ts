import { dequal } from "dequal/lite";
import * as vscode from "vscode";
import { EngineClient, type StartThread } from "../engine/rpc/client";
import type { Shipping } from "../engine/shipping";
import { countOf } from "../wording/format";
import { InputError } from "../protocol/errors";
import type { Job } from "../runtime/job";
import type { ReadOptions } from "../model/read-options";
import { keyOf } from "../engine/files/file-location";
import type { TableSummary } from "../protocol/table-summary";
import { fileNameOf, originOf, versionOf, watchContent } from "./file-content";
import { logged } from "./log";

/** One data file and the worker that holds its columns, shared by every tree fitted to it. */
export class DataFile implements vscode.Disposable {
  readonly name: string;
  /** While true, work goes on with the columns that were last read. */
  gone = false;

  private readonly changed = new vscode.EventEmitter<void>();
  /** The content changed, or the file went or came back. */
  readonly onDidChange = this.changed.event;

  private readonly watcher: vscode.Disposable;
  private engine?: EngineClient;
  private version?: string;
  private loaded?: { version?: string; options: ReadOptions; table: TableSummary };
  private hashed?: { version?: string; sha256: string };
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly uri: vscode.Uri,
    private readonly startThread: StartThread,
  ) {
    this.name = fileNameOf(uri);
    this.watcher = watchContent(uri, () => void this.checkForChange());
  }

  async checkForChange(): Promise<void> {
    const version = await versionOf(this.uri);
    if (version === undefined ? this.gone : !this.gone && version === this.version) return;
    this.gone = version === undefined;
    this.version = version ?? this.version;
    this.changed.fire();
  }

  /**
   * Runs work on the table as these options read it. The file is read only if they or its content changed.
   * Work takes turns, so that no read replaces the table under it. With `wantedVersion`, newer content will not do.
   */
  withTable<Result>(
    options: ReadOptions,
    job: Job,
    work: (table: TableSummary, engine: EngineClient, version?: string) => Result | Promise<Result>,
    wantedVersion?: string,
  ): Promise<Result> {
    const result = this.queue.then(async () => {
      job.signal?.throwIfAborted();
      const engine = this.runningEngine();
      const table = await this.load(engine, options, job, wantedVersion);
      return work(table, engine, this.loaded?.version);
    });
    this.queue = result.catch(() => undefined);
    return result;
  }

  /** The SHA-256 of the content, and the version that has it. */
  async hash(): Promise<{ version?: string; sha256: string }> {
    const { version } = this;
    if (this.hashed && this.hashed.version === version) return this.hashed;
    const sha256 = (await this.ship("hash", await originOf(this.uri))) as string;
    if ((await versionOf(this.uri)) !== version)
      throw new InputError(`${this.name} is being changed. Try again when it is whole.`);
    return (this.hashed = { version, sha256 });
  }

  /** Gives the file's worker a short task that needs no table. */
  ship(task: keyof Shipping, request: unknown): Promise<unknown> {
    return this.runningEngine().call("ship", [task, request]);
  }

  private runningEngine(): EngineClient {
    if (!this.engine || this.engine.stopped) {
      this.engine = new EngineClient(this.startThread);
      this.loaded = undefined;
    }
    return this.engine;
  }

  private async load(
    engine: EngineClient,
    options: ReadOptions,
    job: Job,
    version: string | undefined = this.version,
  ): Promise<TableSummary> {
    const { loaded } = this;
    if (loaded && loaded.version === version && dequal(loaded.options, options)) return loaded.table;
    if (version !== this.version)
      throw new InputError(`${this.name} has changed since this tree was fitted. Change any option to refit.`);
    if (this.gone) throw new InputError("The file was not found. If it was moved, fit a tree from its new place.");
    const table = await logged(
      engine.call("loadFrom", [await originOf(this.uri), options], job),
      ({ rows, columns }) => `Read ${countOf(rows, "row")} and ${countOf(columns.length, "column")} of ${this.name}`,
    );
    this.loaded = { version, options, table };
    return table;
  }

  dispose(): void {
    this.watcher.dispose();
    this.changed.dispose();
    void this.engine?.dispose();
  }
}

/** A hold on a data file. Its worker ends when the last hold is released. */
export interface Lease extends vscode.Disposable {
  file: DataFile;
}

export class DataFiles implements vscode.Disposable {
  private readonly open = new Map<string, { file: DataFile; leases: Set<Lease> }>();

  constructor(private readonly startThread: StartThread) {}

  lease(uri: vscode.Uri): Lease {
    const key = keyOf(uri);
    const { file, leases } = this.open.get(key) ?? { file: new DataFile(uri, this.startThread), leases: new Set() };
    const lease: Lease = {
      file,
      dispose: () => {
        if (!leases.delete(lease) || leases.size > 0) return;
        this.open.delete(key);
        file.dispose();
      },
    };
    this.open.set(key, { file, leases: leases.add(lease) });
    return lease;
  }

  dispose(): void {
    for (const { file } of this.open.values()) file.dispose();
  }
}
