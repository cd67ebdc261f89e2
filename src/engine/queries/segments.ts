import { nodeToward } from "../../analysis/inspect/node-detail";
import { pageOf, segmentOf, sortSegments } from "../../analysis/segments/list-segments";
import { routedTraining } from "../../analysis/segments/measure";
import { segmentsAsText } from "../../analysis/segments/segment-table";
import { remarksOn, scoreTestSet, sideAt } from "../../analysis/test-set/figures";
import type { SegmentPage, SegmentsQueries, SegmentsRequest, SegmentsView } from "../../protocol/segments";
import type { Steps } from "../../runtime/steps";
import type { Answers, TestSetContext } from "./context";

function* segments({ onRows, recipe, test }: TestSetContext, request: SegmentsRequest): Steps<SegmentPage> {
  const fitted = yield* onRows();
  const page = pageOf(yield* sortSegments(fitted, recipe, request, test), fitted.tree, request.page);
  return { ...page, testRemarks: test && remarksOn(test) };
}

function* segmentsText({ onRows, recipe, test }: TestSetContext, view: SegmentsView): Steps<string> {
  const fitted = yield* onRows();
  return yield* segmentsAsText(yield* sortSegments(fitted, recipe, view, test), fitted.tree);
}

export const segmentsAnswers: Answers<SegmentsQueries> = {
  segments,
  testedSegments: segments,
  segmentsText,
  testedSegmentsText: segmentsText,

  *allSegments({ onRows, recipe }, view) {
    const fitted = yield* onRows();
    const { className, overall, leaves } = yield* sortSegments(fitted, recipe, view);
    return { className, overall, segments: leaves.map((leaf) => segmentOf(leaf, fitted.tree)) };
  },

  *testScore({ onRows, test }) {
    return test ? yield* scoreTestSet((yield* onRows()).tree, test) : null;
  },

  *testedNode({ onRows, test }, { positions }) {
    if (!test) return null;
    const fitted = yield* onRows();
    const id = nodeToward(fitted.tree, positions);
    return { training: sideAt(yield* routedTraining(fitted), id), test: sideAt(test, id), ...remarksOn(test) };
  },
};
