import { nodeToward } from "../../analysis/inspect/node-detail";
import { pageOf, sortSegments } from "../../analysis/segments/list-segments";
import { routedTraining } from "../../analysis/segments/measure";
import { segmentsAsText } from "../../analysis/segments/segment-table";
import { scoreTestSet, sideAt } from "../../analysis/test-set/figures";
import type { SegmentPage, SegmentsQueries, SegmentsRequest, SegmentsView } from "../../protocol/segments";
import type { Steps } from "../../runtime/steps";
import type { Answers, QueryContext } from "./context";

function* segments({ fit, recipe, test }: QueryContext, request: SegmentsRequest): Steps<SegmentPage> {
  const fitted = yield* fit(recipe);
  const page = pageOf(yield* sortSegments(fitted, recipe, request, test), fitted.tree, request.page);
  return { ...page, testWarning: test?.warning };
}

function* segmentsText({ fit, recipe, test }: QueryContext, view: SegmentsView): Steps<string> {
  const fitted = yield* fit(recipe);
  return yield* segmentsAsText(yield* sortSegments(fitted, recipe, view, test), fitted.tree);
}

export const segmentsAnswers: Answers<SegmentsQueries> = {
  segments,
  testedSegments: segments,
  segmentsText,
  testedSegmentsText: segmentsText,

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
