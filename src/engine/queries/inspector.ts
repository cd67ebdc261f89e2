import { findColumn } from "../../analysis/column-names";
import type { Fit } from "../../analysis/fit/fit";
import { categoryProfile } from "../../analysis/inspect/category-profile";
import { nodeDetail, nodeToward } from "../../analysis/inspect/node-detail";
import { numericProfile } from "../../analysis/inspect/numeric-profile";
import { featureNamed } from "../../analysis/inspect/open-node";
import { rankRivals } from "../../analysis/inspect/rivals";
import { rootCuts } from "../../analysis/inspect/root-cuts";
import { rowPage } from "../../analysis/inspect/row-page";
import { readThreshold } from "../../analysis/inspect/typed-threshold";
import { rowsOfNode } from "../../analysis/node-rows";
import { planFit } from "../../analysis/fit/plan";
import { SplitTrials } from "../../analysis/trial-split";
import type { AtNode, InspectorQueries } from "../../protocol/inspection";
import { sizeOf } from "../../model/tree";
import { settleDefaults } from "../../tree/cut-condition";
import { adaptCondition } from "../../tree/steering/forced-splits";
import type { Steps } from "../../runtime/steps";
import type { Answers, QueryContext } from "./context";

function* visit(context: QueryContext, { positions }: AtNode): Steps<{ fit: Fit; id: number; rows: Int32Array }> {
  const fit = yield* context.fit(context.recipe);
  const id = nodeToward(fit.tree, positions);
  return { fit, id, rows: yield* rowsOfNode(fit, id) };
}

export const inspectorAnswers: Answers<InspectorQueries> = {
  *nodeDetail(context, { positions }) {
    const fit = yield* context.fit(context.recipe);
    return nodeDetail(fit, nodeToward(fit.tree, positions));
  },

  *rivals(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    const { forced, split } = fit.tree.nodes[id];
    return yield* rankRivals(fit.plan, rows, forced ? forced.instead : split, request.limit);
  },

  *columnProfile(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    const feature = featureNamed(fit.plan, request.column);
    if (fit.plan.set.features[feature].type === "category") return yield* categoryProfile(fit.plan, rows, feature);
    return yield* numericProfile(fit, fit.tree.nodes[id], rows, feature);
  },

  *trial(context, request) {
    const { fit, rows } = yield* visit(context, request);
    const { plan } = fit;
    // The table's own column, so that any threshold can be tried even when the tree keeps to bin edges.
    const column = findColumn(plan.table, request.condition.column);
    const wanted = { ...request.condition };
    if (request.threshold !== undefined && column.type !== "category")
      wanted.threshold = readThreshold(plan.table, context.recipe.read ?? {}, column, request.threshold);
    // As the tree would make it. One that it could not make is still scored, and shows its empty branch.
    const adapted = adaptCondition(wanted, column, rows);
    const condition = typeof adapted === "string" ? wanted : adapted.condition;
    const trial = new SplitTrials(plan.set, rows, plan.options).score(condition, column);
    settleDefaults(trial.node.split!, trial.children.map(sizeOf));
    return trial;
  },

  *nodeRows(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    return rowPage(fit, id, rows.subarray(request.from, request.from + request.count));
  },

  *rootCuts({ table, recipe }, { column }) {
    const plan = yield* planFit(table, recipe);
    return { ...(yield* rootCuts(plan, featureNamed(plan, column))), notes: plan.notes };
  },
};
