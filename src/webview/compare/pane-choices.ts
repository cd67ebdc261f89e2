import type { Signal } from "@preact/signals";
import { dequal } from "dequal";
import { MOST_PANES, type Pane } from "../../protocol/comparison";
import { defaultPanes, isOpenTree } from "../../wording/panes";
import type { TreeSummary } from "../../model/tree";
import type { Session } from "../session";

/** The open tree's criterion when some panes were chosen. */
const chosenUnder = new WeakMap<Pane[], string>();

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
    if (value && !chosenUnder.has(value)) chosenUnder.set(value, tree.criterion);
    const panes = value && withCriterionSwapped(value, chosenUnder.get(value)!, tree.criterion);
    this.panes = panes?.every(suits) ? panes : defaultPanes(tree);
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

/** When the open tree takes a pane's criterion, that pane takes the open tree's old one, so that the two still differ. */
export function withCriterionSwapped(panes: Pane[], before: string, now: string): Pane[] {
  if (before === now || !panes.some(isOpenTree)) return panes;
  return panes.map((pane) => (dequal(pane, { criterion: now }) ? { criterion: before } : pane));
}
