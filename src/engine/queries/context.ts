import type { Fit } from "../../analysis/fit/fit";
import type { TestSet } from "../../analysis/test-set/read-test-set";
import type { Recipe } from "../../model/recipe";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { AnswerOf, NEEDS, QueryName, RequestOf } from "../../protocol/queries";
import type { Steps } from "../../runtime/steps";
import type { Table } from "../../table/table";

// What an answer is given, by what its query needs. Fits are remembered, so asking for the tree on screen is cheap.

export interface ModelContext {
  model(): Steps<PortableTree>;
}

export interface RowsContext extends ModelContext {
  table: Table;
  /** For a tree without a recipe, only its target. */
  recipe: Recipe;
  /** The tree as it stands, on the table's rows. */
  onRows(): Steps<Fit>;
  /** The same tree with its folds, if it has a recipe that still gives it. This may have to grow it. */
  regrown(): Steps<Fit | undefined>;
}

export interface TestSetContext extends RowsContext {
  /** Absent if the user has chosen none. */
  test?: TestSet;
}

export interface RecipeContext extends RowsContext {
  /** Differs between trees that have the same recipe. */
  modelKey?: string;
  fit(recipe: Recipe): Steps<Fit>;
}

interface Contexts {
  model: ModelContext;
  rows: RowsContext;
  "test-set": TestSetContext;
  recipe: RecipeContext;
  /** These are answered in `engine/imported`. */
  ensemble: never;
}

/** The engine's side of a group of queries. */
export type Answers<Group> = {
  [Name in keyof Group & QueryName]: (
    context: Contexts[(typeof NEEDS)[Name]],
    request: RequestOf<Name>,
  ) => Steps<AnswerOf<Name>>;
};
