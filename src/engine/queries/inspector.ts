import type { InspectorQueries } from "../../model/inspection";
import type { Answers } from "./context";

export const inspectorAnswers: Answers<InspectorQueries> = {};
