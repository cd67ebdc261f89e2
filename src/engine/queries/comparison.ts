import type { ComparisonQueries } from "../../model/comparison";
import type { Answers } from "./context";

export const comparisonAnswers: Answers<ComparisonQueries> = {};
