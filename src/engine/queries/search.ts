import type { SearchQueries } from "../../protocol/search";
import { findNodes } from "../../analysis/find-nodes";
import type { Answers } from "./context";

export const searchAnswers: Answers<SearchQueries> = {
  *findNodes({ model }, { text }) {
    const { tree } = yield* model();
    return findNodes(tree, text);
  },
};
