import { fieldsOf, rowOnLine, traceValues } from "../../analysis/inspect/what-if";
import { usedColumns, type PortableTree } from "../../model/saved/portable-tree";
import type { WhatIfQueries } from "../../protocol/what-if";
import { learnReading } from "../../table/schema/learn";
import type { Steps } from "../../runtime/steps";
import type { Answers, QueryContext } from "./context";

function* portableOf(context: QueryContext): Steps<PortableTree> {
  const { table, recipe } = context;
  const { tree } = yield* context.fit(recipe);
  return { tree, reading: learnReading(table, recipe.read ?? {}, usedColumns(tree)) };
}

export const whatIfAnswers: Answers<WhatIfQueries> = {
  *whatIfFields(context) {
    return fieldsOf(yield* portableOf(context));
  },

  *trace(context, { values }) {
    return traceValues(yield* portableOf(context), values);
  },

  *rowOnLine(context, { line }) {
    const { tree } = yield* context.fit(context.recipe);
    return rowOnLine(context.table, tree.target, line);
  },
};
