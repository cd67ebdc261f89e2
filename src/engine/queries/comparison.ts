import { listChangedRows } from "../../analysis/compare/changed-rows";
import { compareFits, type ComparedFits } from "../../analysis/compare/compared-fits";
import { decisionAt } from "../../analysis/compare/decision";
import { comparedNode, summarizeComparison } from "../../analysis/compare/summary";
import type { Fit } from "../../analysis/fit/fit";
import { MOST_PANES, type ComparisonQueries, type Pane } from "../../protocol/comparison";
import { InputError } from "../../protocol/errors";
import { within, type Steps } from "../../runtime/steps";
import type { Table } from "../../table/table";
import { isOpenTree, recipeOfPane } from "../../wording/panes";
import type { Answers, RecipeContext } from "./context";

/** Every question about a comparison needs all of it, so each table's latest is kept. */
const latest = new WeakMap<Table, { key: string; compared: ComparedFits }>();

function* comparisonOf(context: RecipeContext, panes: Pane[]): Steps<ComparedFits> {
  const { table, recipe, modelKey } = context;
  if (panes.length < 2 || panes.length > MOST_PANES)
    throw new InputError(`Choose from 2 to ${MOST_PANES} criteria to compare, not ${panes.length}.`);
  const key = JSON.stringify([modelKey, recipe, panes]);
  const known = latest.get(table);
  if (known?.key === key) return known.compared;

  const fits: Fit[] = [];
  const share = 1 / panes.length;
  for (const [index, pane] of panes.entries())
    fits.push(yield* within(index * share, (index + 1) * share, context.fit(recipeOfPane(recipe, pane))));
  // The first pane shows the open tree itself, even if its recipe now gives another.
  const saved = isOpenTree(panes[0]) && !(yield* context.regrown()) ? yield* context.onRows() : undefined;
  const drift = saved && (saved.isOnOtherRows ? "changed" : "differs");
  const compared = yield* compareFits(recipe, panes, saved ? fits.with(0, saved) : fits, drift);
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
