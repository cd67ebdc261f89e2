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
import { InputError } from "../../protocol/errors";
import { sizeOf, type TreeNode } from "../../model/tree";
import { settleDefaults } from "../../tree/cut-condition";
import { adaptCondition } from "../../tree/steering/forced-splits";
import type { Steps } from "../../runtime/steps";
import type { Answers, RowsContext } from "./context";

/** The node that a request names, and the rows that reach it. */
export function* visit({ onRows }: RowsContext, at: AtNode): Steps<{ fit: Fit; id: number; rows: Int32Array }> {
  const fit = yield* onRows();
  const id = nodeToward(fit.tree, at.positions);
  const rows = yield* rowsOfNode(fit, id);
  if (rows.length === 0) throw new InputError("No row of the data, as it is now, reaches this node.");
  return { fit, id, rows };
}

/** A node with the figures of the rows that reach it now. */
function recounted({ plan, tree, isOnOtherRows }: Fit, id: number, rows: Int32Array): TreeNode {
  const node = tree.nodes[id];
  return isOnOtherRows ? { ...node, ...new SplitTrials(plan.set, rows, plan.options).whole } : node;
}

export const inspectorAnswers: Answers<InspectorQueries> = {
  *nodeDetail(context, { positions }) {
    const fit = yield* context.onRows();
    return nodeDetail(fit, nodeToward(fit.tree, positions));
  },

  *rivals(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    const { forced, lookahead, split } = fit.tree.nodes[id];
    const departure = forced ?? lookahead;
    // On other rows, the tree's split need not be its column's best.
    const chosen = fit.isOnOtherRows ? undefined : departure ? departure.instead : split;
    return yield* rankRivals(fit.plan, rows, chosen, request.limit);
  },

  *columnProfile(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    const feature = featureNamed(fit.plan, request.column);
    if (fit.plan.set.features[feature].type === "category") return yield* categoryProfile(fit.plan, rows, feature);
    return yield* numericProfile(fit, recounted(fit, id, rows), rows, feature);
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
    return { total: rows.length, ...rowPage(fit, id, rows.subarray(request.from, request.from + request.count)) };
  },

  *rootCuts({ table, recipe }, { column }) {
    const plan = yield* planFit(table, recipe);
    return { ...(yield* rootCuts(plan, featureNamed(plan, column))), notes: plan.notes };
  },
};
