import type { ViewChange } from "../../protocol/webview";

/** Progress is held for this long, so a quick fit sends none. */
const PROGRESS_DELAY_MS = 100;

/** Sends a webview no more than it needs, since every message crosses several processes and is then rendered. */
export class ViewUpdates {
  private progress?: ViewChange;
  private timer?: ReturnType<typeof setTimeout>;
  private table: ViewChange["table"];

  constructor(private readonly send: (change: ViewChange) => void) {}

  add(change: ViewChange): void {
    if (!change.busy || Object.keys(change).length > 1) return this.flush(change);
    this.progress = change;
    this.timer ??= setTimeout(() => this.flush({}), PROGRESS_DELAY_MS);
  }

  private flush({ table, ...rest }: ViewChange): void {
    const isNew = table !== undefined && table !== this.table;
    if (isNew) this.table = table;
    this.send({ ...this.progress, ...rest, ...(isNew && { table }) });
    this.dispose();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.progress = this.timer = undefined;
  }
}
