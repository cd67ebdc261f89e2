import { nodeToward } from "../../analysis/inspect/node-detail";
import { rowsOfNode } from "../../analysis/node-rows";
import { measureFit } from "../../analysis/score/measure";
import { shuffleImportance } from "../../analysis/score/shuffle-importance";
import { thinPath } from "../../analysis/score/size-path";
import { stabilityOf } from "../../analysis/stability/stability";
import type { ScoreQueries } from "../../protocol/score";
import type { Answers } from "./context";

export const scoreAnswers: Answers<ScoreQueries> = {
  *scoreReport(context) {
    const fit = yield* context.fit(context.recipe);
    return { heldOut: fit.validated !== undefined, report: yield* measureFit(fit) };
  },

  *sizePath(context) {
    const { ccpAlpha: _alpha, steering: _steering, ...plain } = context.recipe;
    const { sizing } = yield* context.fit(plain);
    return sizing ? thinPath(sizing.validation) : null;
  },

  *shuffleImportance(context) {
    return yield* shuffleImportance(yield* context.fit(context.recipe));
  },

  *stability(context, { positions }) {
    const fit = yield* context.fit(context.recipe);
    const id = nodeToward(fit.tree, positions);
    const node = fit.tree.nodes[id];
    return node.split ? yield* stabilityOf(fit.plan, node, yield* rowsOfNode(fit, id)) : null;
  },
};
