import { batch, signal } from "@preact/signals";
import type { TableSummary } from "../../protocol/table-summary";
import type { PickedRow, TypedValue } from "../../protocol/what-if";
import { focusDiagram } from "../diagram/focus";
import type { Session } from "../session";

/** The row that is being tried. It outlives refits and changes of tab. */
class WhatIf {
  readonly isOpen = signal(false);
  readonly values = signal<TypedValue[]>([]);
  /** The row of the file that the values started from, with the target and the table that it was picked under. */
  readonly picked = signal<PickedRow & { target?: string; table?: TableSummary }>();
  readonly problem = signal<string>();
  private picks = 0;

  /** With nothing typed yet it starts from the first row, which shows how values are written. */
  open(session: Session): void {
    if (this.values.value.length > 0 || !session.hasLines.value) this.reveal(session);
    else void this.pick(session);
  }

  close(): void {
    focusDiagram();
    this.isOpen.value = false;
  }

  type(column: string, text: string): void {
    this.problem.value = undefined;
    this.values.value = [...this.values.value.filter((value) => value.column !== column), { column, text }];
  }

  clear(): void {
    this.picks++;
    this.show(undefined);
  }

  async pick(session: Session, line?: number): Promise<void> {
    const pick = ++this.picks;
    const target = session.source.value?.summary.target;
    const { table } = session.state.value;
    try {
      const row = await session.query("rowOnLine", { line });
      if (pick === this.picks) this.show({ ...row, target, table });
    } catch (error) {
      if (pick === this.picks) this.problem.value = (error as Error).message;
    }
    this.reveal(session);
  }

  /** The panel takes room from the diagram, which is fitted to the rest so that the whole path shows. */
  private reveal({ diagram }: Session): void {
    batch(() => {
      if (!this.isOpen.value) diagram.camera.value = undefined;
      this.isOpen.value = true;
    });
  }

  private show(row: WhatIf["picked"]["value"]): void {
    batch(() => {
      this.picked.value = row;
      this.values.value = row?.values ?? [];
      this.problem.value = undefined;
    });
  }
}

export const whatIf = new WhatIf();
