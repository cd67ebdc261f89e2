import { fieldsOf, rowOnLine, traceValues } from "../../analysis/inspect/what-if";
import type { WhatIfQueries } from "../../protocol/what-if";
import type { Answers } from "./context";

export const whatIfAnswers: Answers<WhatIfQueries> = {
  *whatIfFields({ model }) {
    return fieldsOf(yield* model());
  },

  *trace({ model }, { values }) {
    return traceValues(yield* model(), values);
  },

  *rowOnLine({ table, onRows }, { line }) {
    return rowOnLine(table, (yield* onRows()).tree.target, line);
  },
};
