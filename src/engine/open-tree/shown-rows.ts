import type { DataStatus, ViewState } from "../../protocol/webview";
import type { DataSource, Rows } from "./data-source";
import { checkData, CHECKING, statusAfter, statusOfOwnRows } from "./data-status";
import type { Snapshot } from "./history";
import type { Host } from "./host";

/** Finds the rows that go with the snapshot on screen. */
export class ShownRows {
  /** The rows that queries go to, once the look at the data has ended. */
  found: Promise<Rows | undefined> = Promise.resolve(undefined);
  private checking?: AbortController;

  /** @param onChecked Told what a look at the data found, unless another snapshot was shown meanwhile. */
  constructor(
    private readonly host: Host,
    private readonly onChecked: (change: Pick<ViewState, "table" | "data">) => void,
  ) {}

  /** Gives what is known at once. Unless the snapshot was fitted to the data as that is now, a look at it follows. */
  findFor(shown: Snapshot): { own?: Rows; status: DataStatus } {
    const { data, fittedTo } = shown;
    const own = data && fittedTo?.version === data.version ? fittedTo : undefined;
    const status: DataStatus = !data ? { kind: "none", hasRows: false } : own ? statusOfOwnRows(data) : CHECKING;
    this.stopChecking();
    this.found = own || !data ? Promise.resolve(own) : this.check(shown, data);
    return { own, status };
  }

  clear(): void {
    this.stopChecking();
    this.found = Promise.resolve(undefined);
  }

  stopChecking(): void {
    this.checking?.abort();
  }

  private async check(shown: Snapshot, data: DataSource): Promise<Rows | undefined> {
    const { signal } = (this.checking = new AbortController());
    try {
      const { rows, status } = await checkData(shown, data, { signal });
      if (!signal.aborted) this.onChecked({ table: rows?.table, data: status });
      return rows;
    } catch (error) {
      if (!signal.aborted) this.onChecked({ data: statusAfter(error, data, this.host) });
      return undefined;
    }
  }
}
