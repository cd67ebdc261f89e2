import { sum } from "d3-array";
import type { TreeNode } from "../model/tree";
import { indexOfLargest } from "./cut-condition";
import type { ClassValues } from "./training-set";

/** Each class's rows, or weight, as they are in the table: balancing is undone. */
export function realAmounts({ classCounts, classWeights }: TreeNode, { balance }: ClassValues): number[] {
  if (!classWeights || balance?.isOnlyWeight) return classCounts!;
  return balance ? classWeights.map((weight, label) => weight && weight / balance.factors[label]) : classWeights;
}

/** The class whose rows would cost most to miss, which makes it the cheapest to predict. */
export function cheapestLabel(amounts: number[], costs?: number[]): number {
  return indexOfLargest(costs ? amounts.map((amount, label) => amount * costs[label]) : amounts);
}

/** Sets a node's prediction from its class weights and, if those are balanced, its real shares. */
export function labelNode(node: TreeNode, outcome: ClassValues): void {
  const amounts = node.classWeights ?? node.classCounts!;
  node.prediction = outcome.classes[cheapestLabel(amounts, outcome.costs)];
  if (!outcome.balance) return;
  const real = realAmounts(node, outcome);
  const total = sum(real);
  node.shares = real.map((amount) => amount / total);
  // Balancing makes the classes tie at the root. A nudge, far above rounding, gives a tie to the commoner one.
  const nudged = amounts.map((amount, label) => amount * (1 + 1e-8 * node.shares![label]));
  node.prediction = outcome.classes[cheapestLabel(nudged, outcome.costs)];
}
