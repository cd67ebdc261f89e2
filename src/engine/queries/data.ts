import type { DataQueries } from "../../protocol/data-profile";
import { previewTable, profileTable } from "../../table/profile";
import type { Answers } from "./context";

export const dataAnswers: Answers<DataQueries> = {
  *preview({ table }, { columns }) {
    yield;
    return previewTable(table, columns);
  },
  profile: ({ table }, { columns }) => profileTable(table, columns),
};
