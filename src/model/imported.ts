import type { Ensemble } from "./ensemble";

// A tree of another library's model is an ordinary tree with these as well. No tree file holds them.

/** A node's figure that a model's file may lack. `splitValues` is the prediction of a node that is not a leaf. */
export type Storable = "rows" | "impurity" | "splitValues";

export interface Imported extends Pick<Ensemble, "title" | "kind"> {
  /** Its place among the model's trees, from 0. */
  index: number;
  count: number;
  /** Nodes hold a stand-in for each of these, which must never be shown. */
  unstored: Storable[];
  /** The attached table, whose rows each node's `observed` describes. */
  table?: { name: string; target?: string; classes?: string[] };
}

/** The rows of an attached table that reach a node, and the outcomes of those that have one. */
export interface Observed {
  rows: number;
  classCounts?: number[];
  mean?: number;
}

export interface ImportedFigures {
  /** The sum of the loss's second derivatives over a node's rows. */
  cover?: number;
  observed?: Observed;
}

export function stores({ imported }: { imported?: Imported }, figure: Storable): boolean {
  return !imported?.unstored.includes(figure);
}
