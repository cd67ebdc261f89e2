import { listChangedRows } from "../../analysis/compare/changed-rows";
import {
  comparedNode,
  compareFits,
  summarizeComparison,
  type ComparedFits,
} from "../../analysis/compare/compared-fits";
import { decisionAt } from "../../analysis/compare/decision";
import { compareWithSaved } from "../../analysis/compare/saved-fit";
import type { Fit } from "../../analysis/fit/fit";
import { MOST_PANES, type ComparisonQueries, type Drift, type Pane } from "../../protocol/comparison";
import { InputError } from "../../protocol/errors";
import { recipeOfPane } from "../../wording/panes";
import type { QueryName } from "../../protocol/queries";
import type { Recipe } from "../../model/recipe";
import type { Table } from "../../table/table";
import { within, type Steps } from "../../runtime/steps";
import { unpackModel, type PackedModel } from "../rpc/packed-tree";
import type { Answers, QueryContext } from "./context";

/** Every question about a comparison needs all of it, so each table's latest is kept. */
const latest = new WeakMap<Table, { key: string; compared: ComparedFits }>();

function* remembered(table: Table, key: string, compare: () => Steps<ComparedFits>): Steps<ComparedFits> {
  const known = latest.get(table);
  if (known?.key === key) return known.compared;
  const compared = yield* compare();
  latest.set(table, { key, compared });
  return compared;
}

function comparisonOf({ table, recipe, fit }: QueryContext, panes: Pane[]): Steps<ComparedFits> {
  if (panes.length < 2 || panes.length > MOST_PANES)
    throw new InputError(`Choose from 2 to ${MOST_PANES} criteria to compare, not ${panes.length}.`);
  return remembered(table, JSON.stringify([recipe, panes]), function* () {
    const fits: Fit[] = [];
    const share = 1 / panes.length;
    for (const [index, pane] of panes.entries())
      fits.push(yield* within(index * share, (index + 1) * share, fit(recipeOfPane(recipe, pane))));
    return yield* compareFits(recipe, panes, fits);
  });
}

function answersFrom<Context>(
  compare: (context: Context, panes: Pane[]) => Steps<ComparedFits>,
): Answers<ComparisonQueries, Context> {
  return {
    *compare(context, { panes }) {
      return summarizeComparison(yield* compare(context, panes));
    },
    *comparedNodes(context, { panes, pane, ids }) {
      const compared = yield* compare(context, panes);
      return ids.map((id) => comparedNode(compared, pane, id));
    },
    *decision(context, { panes, ...address }) {
      return yield* decisionAt(yield* compare(context, panes), address);
    },
    *changedRows(context, { panes, offset }) {
      return listChangedRows(yield* compare(context, panes), offset);
    },
  };
}

export const comparisonAnswers = answersFrom(comparisonOf);

/** A saved tree that its recipe no longer gives. */
export interface SavedSubject extends PackedModel {
  /** Differs between trees. */
  key: string;
  recipe: Recipe;
  drift: Drift;
}

export function answerBesideSaved(saved: SavedSubject, refit: Fit, name: QueryName, request: unknown): Steps<unknown> {
  const answers = answersFrom(() =>
    remembered(refit.plan.table, saved.key, () => compareWithSaved(unpackModel(saved), saved.drift, refit)),
  );
  return answers[name as keyof ComparisonQueries](undefined, request as never);
}
