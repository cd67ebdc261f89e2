import { listChangedRows } from "../../analysis/compare/changed-rows";
import {
  comparedNode,
  compareFits,
  summarizeComparison,
  type ComparedFits,
} from "../../analysis/compare/compared-fits";
import { decisionAt } from "../../analysis/compare/decision";
import type { Fit } from "../../analysis/fit";
import { MOST_PANES, type ComparisonQueries, type Pane } from "../../model/comparison";
import { InputError } from "../../model/input-error";
import { recipeOfPane } from "../../model/panes";
import type { Table } from "../../table/table";
import { within, type Steps } from "../../tree/steps";
import type { Answers, QueryContext } from "./context";

/** Every question about a comparison needs all of it, so each table's latest is kept. */
const latest = new WeakMap<Table, { key: string; compared: ComparedFits }>();

function* comparisonOf({ table, recipe, fit }: QueryContext, panes: Pane[]): Steps<ComparedFits> {
  if (panes.length < 2 || panes.length > MOST_PANES)
    throw new InputError(`Choose from 2 to ${MOST_PANES} criteria to compare, not ${panes.length}.`);
  const key = JSON.stringify([recipe, panes]);
  const known = latest.get(table);
  if (known?.key === key) return known.compared;
  const fits: Fit[] = [];
  const share = 1 / panes.length;
  for (const [index, pane] of panes.entries())
    fits.push(yield* within(index * share, (index + 1) * share, fit(recipeOfPane(recipe, pane))));
  const compared = yield* compareFits(recipe, panes, fits);
  latest.set(table, { key, compared });
  return compared;
}

export const comparisonAnswers: Answers<ComparisonQueries> = {
  *compare(context, { panes }) {
    return summarizeComparison(yield* comparisonOf(context, panes));
  },
  *comparedNodes(context, { panes, pane, ids }) {
    const compared = yield* comparisonOf(context, panes);
    return ids.map((id) => comparedNode(compared, pane, id));
  },
  *decision(context, { panes, ...address }) {
    return yield* decisionAt(yield* comparisonOf(context, panes), address);
  },
  *changedRows(context, { panes, offset }) {
    return listChangedRows(yield* comparisonOf(context, panes), offset);
  },
};
