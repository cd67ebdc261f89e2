import { dequal } from "dequal/lite";
import { createNanoEvents } from "nanoevents";
import pLimit from "p-limit";
import type { ReadOptions } from "../../model/read-options";
import { InputError } from "../../protocol/errors";
import type { TableSummary } from "../../protocol/table-summary";
import type { Job } from "../../runtime/job";
import { countOf } from "../../wording/format";
import { LazyEngine, type EngineClient } from "../rpc/client";
import { logged, type Host, type WatchedFile } from "./host";

/** One version of a file, as some options read it. */
export interface Rows {
  version: string;
  read: ReadOptions;
  table: TableSummary;
}

/** One data file and the worker that holds its columns. Trees share it, and the worker ends when the last lets go. */
export class DataSource {
  readonly events = createNanoEvents<{ change(): void; move(): void }>();
  /** The latest that was seen. It stays while the file is gone, and work goes on with the columns last read. */
  version?: string;
  isGone = false;

  private readonly engine: LazyEngine;
  /** Held while a table is read or worked on, so that no read replaces the table under other work. */
  private readonly lock = pLimit(1);
  private stopWatching?: () => void;
  private loaded?: { rows: Rows; engine: EngineClient };
  private path: string;
  private holders = 0;

  constructor(
    readonly file: WatchedFile,
    private readonly host: Host,
  ) {
    this.engine = new LazyEngine(host.startThread);
    this.path = file.path;
  }

  /** Watches the file, and keeps the worker alive, until the result is called. Call that once. */
  hold(): () => void {
    if (this.holders++ === 0) this.stopWatching = this.file.watch(() => void this.refresh());
    return () => {
      if (--this.holders > 0) return;
      this.stopWatching!();
      this.engine.dispose();
      this.version = this.loaded = undefined;
      this.isGone = false;
    };
  }

  /** Looks at the file, and tells listeners if it has moved, changed, gone or come back. */
  async refresh(): Promise<void> {
    if (this.path !== this.file.path) {
      this.path = this.file.path;
      this.events.emit("move");
    }
    if (!(await this.file.isAllowed())) return;
    const version = await this.file.version();
    const isFirstLook = this.version === undefined && !this.isGone;
    if (version === undefined ? this.isGone : !this.isGone && version === this.version) return;
    this.isGone = version === undefined;
    this.version = version ?? this.version;
    if (!isFirstLook) this.events.emit("change");
  }

  /**
   * Runs work on the table as some options read it. The file is read only if they or its content changed.
   * With a `version`, newer content will not do.
   */
  withTable<Result>(
    wanted: { read?: ReadOptions; version?: string },
    job: Job,
    work: (rows: Rows, engine: EngineClient) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.lock(async () => {
      job.signal?.throwIfAborted();
      const engine = this.engine.running;
      return work(await this.load(engine, wanted.read ?? {}, wanted.version, job), engine);
    });
  }

  /** The same, but the lock is released once the work has started, so that a slow query holds up nothing else. */
  async ask<Answer>(rows: Rows, job: Job, query: (engine: EngineClient) => Promise<Answer>): Promise<Answer> {
    return (await this.withTable(rows, job, (_rows, engine) => ({ answer: query(engine) }))).answer;
  }

  /** The SHA-256 of one version, if the file still has it. */
  async hash(version: string): Promise<string | undefined> {
    if ((await this.file.version()) !== version) return undefined;
    const sha256 = await this.engine.running.call("hash", [await this.file.origin()]);
    return (await this.file.version()) === version ? sha256 : undefined;
  }

  private async load(engine: EngineClient, read: ReadOptions, wanted: string | undefined, job: Job): Promise<Rows> {
    const { file } = this;
    if (this.version === undefined) await this.refresh();
    const version = wanted ?? this.version;
    const held = this.loaded?.engine === engine ? this.loaded.rows : undefined;
    if (held && held.version === version && dequal(held.read, read)) return held;
    if (this.isGone) throw new InputError(`${file.name} was not found.`, { code: "data-gone" });
    if (version === undefined)
      throw new InputError(`${file.path} is outside the workspace or behind a link, and has not been read.`, {
        code: "data-not-allowed",
      });
    if (version !== this.version)
      throw new InputError(`${file.name} has changed since this tree was fitted. Refit it.`);
    const table = await logged(
      this.host,
      engine.call("loadFrom", [await file.origin(), read], job),
      ({ rows, columns }) => `Read ${countOf(rows, "row")} and ${countOf(columns.length, "column")} of ${file.name}`,
    );
    this.loaded = { rows: { version, read, table }, engine };
    return this.loaded.rows;
  }
}
