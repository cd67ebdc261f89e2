import type { Fit } from "../../analysis/fit/fit";
import type { TestSet } from "../../analysis/test-set/read-test-set";
import type { Recipe } from "../../model/recipe";
import type { Table } from "../../table/table";
import type { Steps } from "../../runtime/steps";

export interface QueryContext {
  table: Table;
  /** The recipe of the tree that is being asked about. */
  recipe: Recipe;
  /** Recent fits are remembered, so asking for the tree on screen costs nothing. */
  fit(recipe: Recipe): Steps<Fit>;
  /** The test set, for the queries in `TEST_SET_QUERIES`, if one is chosen. */
  test?: TestSet;
}

/** The engine's side of a group of queries. */
export type Answers<Group, Context = QueryContext> = {
  [Name in keyof Group]: Group[Name] extends (request: infer Request) => infer Answer
    ? (context: Context, request: Request) => Steps<Answer>
    : never;
};
