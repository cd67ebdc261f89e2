import type { DataSource } from "./data-source";

/** Keeps alive, and listens to, each data source that some step of a tree's history names. */
export class HeldSources {
  private readonly releases = new Map<DataSource, (() => void)[]>();

  constructor(private readonly listener: (event: "change" | "move", data: DataSource) => void) {}

  hold(data: DataSource): void {
    if (this.releases.has(data)) return;
    this.releases.set(data, [
      data.events.on("change", () => this.listener("change", data)),
      data.events.on("move", () => this.listener("move", data)),
      data.hold(),
    ]);
  }

  dispose(): void {
    for (const release of [...this.releases.values()].flat()) release();
    this.releases.clear();
  }
}
