import type { SegmentsQueries } from "../../model/segments";
import type { Answers } from "./context";

export const segmentsAnswers: Answers<SegmentsQueries> = {};
