import { listSegments } from "../../analysis/segments/list-segments";
import type { SegmentsQueries } from "../../model/segments";
import type { Answers } from "./context";

export const segmentsAnswers: Answers<SegmentsQueries> = {
  *segments({ fit, recipe }, request) {
    return yield* listSegments(yield* fit(recipe), request);
  },
  *testedSegments({ fit, recipe, test }, request) {
    return yield* listSegments(yield* fit(recipe), request, test);
  },
};
