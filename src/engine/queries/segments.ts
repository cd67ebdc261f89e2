import { nodeToward } from "../../analysis/inspect/node-detail";
import { listSegments } from "../../analysis/segments/list-segments";
import { routedTraining } from "../../analysis/segments/measure";
import { scoreTestSet, sideAt } from "../../analysis/test-set/figures";
import type { SegmentsQueries } from "../../model/segments";
import type { Answers } from "./context";

export const segmentsAnswers: Answers<SegmentsQueries> = {
  *segments({ fit, recipe }, request) {
    return yield* listSegments(yield* fit(recipe), recipe, request);
  },

  *testedSegments({ fit, recipe, test }, request) {
    return yield* listSegments(yield* fit(recipe), recipe, request, test);
  },

  *testScore({ fit, recipe, test }) {
    return test ? yield* scoreTestSet((yield* fit(recipe)).tree, test) : null;
  },

  *testedNode({ fit, recipe, test }, { positions }) {
    if (!test) return null;
    const fitted = yield* fit(recipe);
    const id = nodeToward(fitted.tree, positions);
    return { training: sideAt(yield* routedTraining(fitted, recipe), id), test: sideAt(test, id) };
  },
};
