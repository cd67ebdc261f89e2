import { classShares, sizeOf, type TreeNode } from "../../model/tree";
import { indexOfLargest } from "../../tree/cut-condition";
import type { Plan } from "../fit/plan";

/** The figures of two nodes' rows taken together, without another pass over the rows. */
export function mergeNodes(a: TreeNode, b: TreeNode, { set: { outcome }, options }: Plan): TreeNode {
  const add = (first?: number[], second?: number[]): number[] | undefined =>
    first?.map((amount, label) => amount + second![label]);
  const node: TreeNode = {
    ...a,
    rows: a.rows + b.rows,
    weight: a.weight && a.weight + b.weight!,
    classCounts: add(a.classCounts, b.classCounts),
    classWeights: add(a.classWeights, b.classWeights),
  };
  if (a.newton && b.newton) {
    const gradient = a.newton.gradient + b.newton.gradient;
    const hessian = a.newton.hessian + b.newton.hessian;
    node.newton = { gradient, hessian, score: (gradient * gradient) / (hessian + options.lambda) };
  }
  if (outcome.task === "classification") {
    const shares = classShares(node);
    node.prediction = outcome.classes[indexOfLargest(shares)];
    node.impurity = options.criterion.impurity!(shares);
    return node;
  }
  const [shareA, shareB] = [sizeOf(a) / sizeOf(node), sizeOf(b) / sizeOf(node)];
  const apart = (b.prediction as number) - (a.prediction as number);
  node.prediction = (a.prediction as number) + shareB * apart;
  node.impurity = shareA * a.impurity + shareB * b.impurity + shareA * apart * shareB * apart;
  return node;
}
