import { sizeOf, type TreeNode } from "../model/tree";
import { arrange } from "./arrange";
import { settleDefaults } from "./cut-condition";
import { describeForced, describeSplit } from "./describe-node";
import { growTogether, isWorthSharing } from "./grow-together";
import { Grower, type Branch, type GrowOptions } from "./grower";
import { Site } from "./site";
import type { Steps } from "./steps";
import type { TrainingSet } from "./training-set";

export type { GrowOptions };

/** Grows a tree and returns its nodes, breadth first. */
export function* growTree(set: TrainingSet, options: GrowOptions): Steps<TreeNode[]> {
  if (isWorthSharing(set, options)) return yield* finish(yield* growTogether(set, options), options);
  const site = yield* Site.open(set, options);
  const whole = { start: 0, end: set.rows.length, depth: 0, inherited: undefined };
  return yield* finish(yield* new Grower(site, options).grow(whole), options);
}

/** Fills in what a split knows only once all its children are there, and takes back those below which nothing gains. */
function* finish({ nodes, gains }: Branch, { criterion }: GrowOptions): Steps<TreeNode[]> {
  const rootSize = sizeOf(nodes[0]);
  const gainsBelow = new Uint8Array(nodes.length);
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    if (index % 4096 === 4095) yield;
    if (!node.split) continue;
    const children = node.children.map((child) => nodes[child]);
    settleDefaults(node.split, children.map(sizeOf));
    describeSplit(node, children, rootSize, criterion, gains[index]);
    if (node.forced) describeForced(node, children, rootSize, criterion);
    if (gains[index] || gainsBelow[index]) gainsBelow[index] = gainsBelow[Math.max(0, node.parent)] = 1;
  }
  return arrange(
    (index) => nodes[index],
    (index) => (gainsBelow[index] ? undefined : "no-gain"),
  );
}
