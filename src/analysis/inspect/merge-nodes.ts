import { fittedShares, sizeOf, type TreeNode } from "../../model/tree";
import { labelNode } from "../../tree/labels";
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
  const { gain, regression } = options.criterion;
  if (gain.nodeScore) node.newton = gain.nodeScore.merge(a.newton!, b.newton!, options.lambda);
  if (outcome.task === "classification") {
    labelNode(node, outcome);
    node.impurity = options.criterion.impurity!(fittedShares(node));
    return node;
  }
  const [meanA, meanB] = ([a.prediction, b.prediction] as number[]).map(regression!.transform ?? Number);
  const prediction = (node.prediction = regression!.prediction(meanA + (sizeOf(b) / sizeOf(node)) * (meanB - meanA)));
  // Each part's rows now also pay for the distance from its own prediction to the shared one.
  const impurityFrom = (part: TreeNode): number =>
    (sizeOf(part) / sizeOf(node)) * (part.impurity + regression!.loss(part.prediction as number, prediction, 1));
  node.impurity = impurityFrom(a) + impurityFrom(b);
  return node;
}
