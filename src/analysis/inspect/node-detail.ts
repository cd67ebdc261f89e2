import { range } from "d3-array";
import type { NodeDetail } from "../../protocol/inspection";
import { pathTo, ruleOf } from "../../model/rule";
import { sizeOf, type Tree } from "../../model/tree";
import type { Fit } from "../fit/fit";

const CURVE_STEPS = 200;

export function nodeToward({ nodes }: Tree, positions: number[]): number {
  let id = 0;
  for (const position of positions) {
    if (position >= nodes[id].children.length) break;
    id = nodes[id].children[position];
  }
  return id;
}

export function nodeDetail({ plan, tree: { nodes, classes } }: Fit, id: number): NodeDetail {
  const { criterion, lambda } = plan.options;
  const node = nodes[id];
  const path = pathTo(id, (index) => nodes[index]);
  const impurityAt = (step: number): number => criterion.impurity!([1 - step / CURVE_STEPS, step / CURVE_STEPS]);
  return {
    node,
    children: node.children.map((child) => nodes[child]),
    path,
    rule: ruleOf(path),
    rootSize: sizeOf(nodes[0]),
    lambda,
    impurityCurve:
      classes?.length === 2 && criterion.gain.isImpurityDecrease ? range(CURVE_STEPS + 1).map(impurityAt) : undefined,
  };
}
