import type { Value } from "../../model/condition";
import type { Ensemble } from "../../model/ensemble";
import { inputsOf, type PortableTree } from "../../model/saved/portable-tree";
import { classShares } from "../../model/tree";
import type { ReadNote } from "../../protocol/remedy";
import type { ExpectedSchema } from "../../table/schema/schema-reader";
import { answerOf } from "../../wording/answer";
import { routerOf, type Router } from "./router";

/** What a router gives for a row that ends in many trees. */
export const NO_LEAF = -1;

/** A model as `predictFile` uses it: the columns that it reads, and those that it adds. */
export interface TableScorer extends ExpectedSchema {
  /** What another thread makes the same scorer from. */
  model: PortableTree | Ensemble;
  added: string[];
  /** Rows of one leaf have the same added cells. */
  router: Router;
  /** Takes a batch of rows with their leaves, and gives a way to get each one's added cells. */
  score(rows: Value[][], leaves: number[]): (row: number) => string[];
  /** Where splits send a category that they never met, such as "down its largest branch". */
  unseenWay: string;
  notes: ReadNote[];
}

export function headingsFor(classes: string[] = []): string[] {
  return ["prediction", ...classes.map((name) => `probability ${name}`)];
}

export function treeScorer(portable: PortableTree): TableScorer {
  const { tree, reading } = portable;
  const inputs = inputsOf(portable);
  return {
    model: portable,
    reading,
    inputs,
    target: tree.target,
    added: [...headingsFor(tree.classes), "leaf"],
    router: routerOf(tree, inputs),
    score: (_rows, leaves) => (row) => {
      const node = tree.nodes[leaves[row]];
      return [answerOf(node, tree), ...classShares(node), leaves[row]].map(String);
    },
    unseenWay: unseenWayOf(tree),
    notes: [],
  };
}

export function unseenWayOf({ imported }: { imported?: unknown }): string {
  return imported ? "down its default branch" : "down its largest branch";
}
