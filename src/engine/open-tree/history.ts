import type { Recipe } from "../../model/recipe";
import type { Reading } from "../../model/saved/reading";
import type { ColumnSummary } from "../../protocol/table-summary";
import { PagedTree, type PackedModel } from "../rpc/packed-tree";
import type { DataSource, Rows } from "./data-source";
import type { ModelView } from "../../protocol/ensemble";

/** A fitted tree, wherever it came from. */
export class Model extends PagedTree {
  readonly key = crypto.randomUUID();
  readonly reading: Reading;

  constructor({ packed, reading }: PackedModel) {
    super(packed);
    this.reading = reading;
  }

  /** As it crosses to a worker. */
  pack(): PackedModel & { key: string } {
    return { packed: this.packed, reading: this.reading, key: this.key };
  }
}

/** All that undo brings back, and a tree file holds. */
export interface Snapshot {
  /** Absent while the recipe gives no tree, as before a target is chosen. */
  model?: Model;
  recipe?: Recipe;
  data?: DataSource;
  /** The rows that the recipe was last run on, if that was in this window. Its column names are theirs. */
  fittedTo?: Rows;
  /** Columns that the data once had, and that the recipe may still name. */
  goneColumns?: ColumnSummary[];
  /** Of the data that the model was fitted to, once it is known. */
  sha256?: string;
  /** The other library's model that the tree is from. */
  imported?: ModelView;
}

/** One place in the undo history. */
export interface HistoryStep {
  snapshot: Snapshot;
  previous?: HistoryStep;
}

/** Past this, older steps forget the models that their recipes can give again. */
const MOST_BYTES = 200_000_000;

/** The changes that led to what an open tree shows. A front end keeps the steps that it may want to go to. */
export class History {
  current: HistoryStep;
  /** Whether a drag may still add to the current step. Saving the step, or leaving it, ends that. */
  isOpen = false;

  constructor(first: Snapshot) {
    this.current = { snapshot: first };
  }

  /** Oldest first, up to the current one. */
  get steps(): HistoryStep[] {
    const steps: HistoryStep[] = [];
    for (let step: HistoryStep | undefined = this.current; step; step = step.previous) steps.push(step);
    return steps.reverse();
  }

  goTo(step: HistoryStep): void {
    this.current = step;
    this.isOpen = false;
  }

  push(snapshot: Snapshot): HistoryStep {
    let bytes = 0;
    for (const step of this.steps.reverse()) {
      bytes += step.snapshot.model?.packed.bytes.length ?? 0;
      if (bytes > MOST_BYTES && step.snapshot.fittedTo) step.snapshot = { ...step.snapshot, model: undefined };
    }
    this.isOpen = true;
    return (this.current = { snapshot, previous: this.current });
  }
}
