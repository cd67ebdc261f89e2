import type { ReadingQueries } from "../../model/saved/reading";
import { learnReading } from "../../table/schema/learn";
import type { Answers } from "./context";

export const readingAnswers: Answers<ReadingQueries> = {
  *reading({ table, recipe }, { columns }) {
    yield;
    return learnReading(table, recipe.read ?? {}, columns);
  },
};
