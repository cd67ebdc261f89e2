import type { Signal } from "@preact/signals";
import { MOST_PANES, type Pane } from "../../protocol/comparison";
import { defaultPanes } from "../../wording/panes";
import type { TreeSummary } from "../../model/tree";
import type { Session } from "../session";

/** The panes to compare an open tree in, and the ways to change them. */
export class PaneChoices {
  readonly panes: Pane[];
  private readonly chosen: Signal<Pane[] | undefined>;

  constructor(
    session: Session,
    private readonly tree: TreeSummary,
  ) {
    this.chosen = session.panes;
    const { value } = this.chosen;
    // Another target may not suit the criteria that were chosen.
    const suits = (pane: Pane): boolean => tree.criteria.some(({ name }) => name === this.criterionOf(pane));
    this.panes = value?.every(suits) ? value : defaultPanes(tree);
  }

  criterionOf(pane: Pane): string {
    return pane.criterion ?? this.tree.criterion;
  }

  get canAdd(): boolean {
    return this.panes.length < MOST_PANES;
  }

  /** Adds a criterion that is not yet shown or, failing that, a copy of the last pane to vary. */
  add(): void {
    const { panes } = this;
    const unused = this.tree.criteria.find(({ name }) => panes.every((pane) => this.criterionOf(pane) !== name));
    this.chosen.value = [...panes, unused ? { criterion: unused.name } : panes.at(-1)!];
  }

  /** An undefined option follows the open tree again. */
  change(index: number, change: Pane): void {
    const entries = Object.entries({ ...this.panes[index], ...change }).filter(([, value]) => value !== undefined);
    this.chosen.value = this.panes.with(index, Object.fromEntries(entries));
  }

  remove(index: number): void {
    this.chosen.value = this.panes.toSpliced(index, 1);
  }
}
