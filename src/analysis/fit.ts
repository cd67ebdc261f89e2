import type { Recipe } from "../model/recipe";
import type { Tree } from "../model/tree";
import type { Table } from "../table/table";
import { growTree } from "../tree/grow";
import type { Steps } from "../tree/steps";
import { assembleTree } from "./assemble-tree";
import { planFit, type Plan } from "./plan";

export interface Fit {
  plan: Plan;
  tree: Tree;
}

export function* fitTree(table: Table, recipe: Recipe): Steps<Fit> {
  const plan = yield* planFit(table, recipe);
  return { plan, tree: assembleTree(plan, yield* growTree(plan.set, plan.options)) };
}
