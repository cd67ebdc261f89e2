import { findNodes, type SearchQueries } from "../../model/search";
import type { Answers } from "./context";

export const searchAnswers: Answers<SearchQueries> = {
  *findNodes(context, { text }) {
    const { tree } = yield* context.fit(context.recipe);
    return findNodes(tree, text);
  },
};
