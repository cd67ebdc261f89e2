import { measureFit } from "../../analysis/score/measure";
import { shuffleImportance } from "../../analysis/score/shuffle-importance";
import { thinPath } from "../../analysis/score/size-path";
import { stabilityOf } from "../../analysis/stability/stability";
import { InputError } from "../../protocol/errors";
import type { ScoreQueries } from "../../protocol/score";
import type { Answers } from "./context";
import { visit } from "./inspector";

export const scoreAnswers: Answers<ScoreQueries> = {
  *scoreReport({ onRows, regrown }) {
    const asItStands = yield* onRows();
    const fit = (asItStands.tree.validation && (yield* regrown())) || asItStands;
    return { heldOut: fit.validated !== undefined, report: yield* measureFit(fit) };
  },

  *sizePath({ recipe, fit, regrown }) {
    if (!(yield* regrown())) throw new InputError("These options now give another tree. Refit to choose its size.");
    const { ccpAlpha: _alpha, steering: _steering, search: _search, ...plain } = recipe;
    const { sizing } = yield* fit(plain);
    return sizing ? thinPath(sizing.validation) : null;
  },

  *shuffleImportance({ regrown }) {
    const fit = yield* regrown();
    return fit ? yield* shuffleImportance(fit) : null;
  },

  *stability(context, request) {
    const { fit, id, rows } = yield* visit(context, request);
    const node = fit.tree.nodes[id];
    return node.split ? yield* stabilityOf(fit.plan, node, rows) : null;
  },
};
