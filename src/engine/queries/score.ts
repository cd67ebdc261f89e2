import type { ScoreQueries } from "../../model/score";
import type { Answers } from "./context";

export const scoreAnswers: Answers<ScoreQueries> = {};
