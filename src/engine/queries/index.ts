import type { Queries } from "../../protocol/queries";
import { comparisonAnswers } from "./comparison";
import type { Answers } from "./context";
import { dataAnswers } from "./data";
import { inspectorAnswers } from "./inspector";
import { pictureAnswers } from "./picture";
import { scoreAnswers } from "./score";
import { searchAnswers } from "./search";
import { segmentsAnswers } from "./segments";
import { whatIfAnswers } from "./what-if";
import type { EnsembleQueries } from "../../protocol/ensemble";

export const ANSWERS: Answers<Omit<Queries, keyof EnsembleQueries>> = {
  ...dataAnswers,
  ...inspectorAnswers,
  ...comparisonAnswers,
  ...pictureAnswers,
  ...scoreAnswers,
  ...searchAnswers,
  ...segmentsAnswers,
  ...whatIfAnswers,
};
