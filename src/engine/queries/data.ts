import type { DataQueries } from "../../model/data-profile";
import { profileTable } from "../../table/profile";
import type { Answers } from "./context";

export const dataAnswers: Answers<DataQueries> = {
  profile: ({ table }, { columns }) => profileTable(table, columns),
};
