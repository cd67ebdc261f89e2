import type { DataQueries } from "../../protocol/data-profile";
import { previewTable, profileTable } from "../../table/profile";
import type { Answers } from "./context";

export const dataAnswers: Answers<DataQueries> = {
  *rowChange({ onRows }) {
    const { plan, tree, isOnOtherRows } = yield* onRows();
    return isOnOtherRows ? { before: tree.nodes[0].rows, now: plan.set.rows.length } : null;
  },
  *preview({ table }, { columns }) {
    yield;
    return previewTable(table, columns);
  },
  profile: ({ table }, { columns }) => profileTable(table, columns),
};
