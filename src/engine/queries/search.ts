import type { SearchQueries } from "../../protocol/search";
import { findNodes } from "../../analysis/find-nodes";
import type { Answers } from "./context";

export const searchAnswers: Answers<SearchQueries> = {
  *findNodes(context, { text }) {
    const { tree } = yield* context.fit(context.recipe);
    return findNodes(tree, text);
  },
};
