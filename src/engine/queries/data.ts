import type { Queries } from "../../model/queries";
import { profileTable } from "../../table/profile";
import type { Answers } from "./context";

export const dataAnswers: Answers<Pick<Queries, "profile">> = {
  *profile({ table }) {
    yield;
    return profileTable(table);
  },
};
