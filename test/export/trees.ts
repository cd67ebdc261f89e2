import type { Condition } from "../../src/model/condition";
import type { Tree, TreeNode } from "../../src/model/tree";

/** A leaf's class counts, or a split and its children. */
export type Sketch = number[] | { split: Partial<Condition>; children: Sketch[] };

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);

/** A gini tree with the given shape, for tests that need no table. */
export function sketchTree(sketch: Sketch, classes = ["A", "B"], extra: Partial<Tree> = {}): Tree {
  const queue = [{ sketch, parent: -1, depth: 0 }];
  const nodes = [] as TreeNode[];
  for (const { sketch, parent, depth } of queue) {
    const node = { parent, depth, children: [], leaves: 1, rows: 0, impurity: 0, prediction: "" } as TreeNode;
    if (Array.isArray(sketch)) Object.assign(node, { classCounts: sketch, stop: "max-depth" });
    else {
      node.split = { column: "x", missing: 0, sawMissing: false, ...sketch.split };
      node.children = sketch.children.map(
        (child) => queue.push({ sketch: child, parent: nodes.length, depth: depth + 1 }) - 1,
      );
    }
    nodes.push(node);
  }
  for (const node of nodes.toReversed()) {
    const children = node.children.map((id) => nodes[id]);
    const counts = (node.classCounts ??= classes.map((_, k) => sum(children.map((child) => child.classCounts![k]))));
    node.rows = sum(counts);
    node.prediction = classes[counts.indexOf(Math.max(...counts))];
    node.impurity = 1 - sum(counts.map((count) => (count / node.rows) ** 2));
    if (!node.split) continue;
    node.leaves = sum(children.map((child) => child.leaves));
    node.weightedChildImpurity = sum(children.map((child) => (child.rows / node.rows) * child.impurity));
    node.gain = node.impurity - node.weightedChildImpurity;
  }
  const names = [...new Set(nodes.flatMap((node) => node.split?.column ?? []))];
  const right = sum(nodes.map((node) => (node.split ? 0 : Math.max(...node.classCounts!))));
  return {
    target: "y",
    task: "classification",
    tasks: ["classification"],
    criterion: "gini",
    criteria: [{ name: "gini", label: "Gini", summary: "", impurityName: "Gini impurity" }],
    classes,
    columns: names.map((name) => ({ name, type: "number", role: "feature", importance: 1 / names.length })),
    limits: { minSamplesSplit: 2, minSamplesLeaf: 1, minImpurityDecrease: 0, maxDepth: nodes.at(-1)!.depth },
    nodeCount: nodes.length,
    leaves: nodes[0].leaves,
    depth: nodes.at(-1)!.depth,
    trainingScore: right / nodes[0].rows,
    notes: [],
    nodes,
    ...extra,
  };
}

export function chain(depth: number): Sketch {
  let sketch: Sketch = [1, 0];
  for (let level = depth; level > 0; level--)
    sketch = { split: { threshold: level + 0.5 }, children: [level % 2 ? [1, 0] : [0, 1], sketch] };
  return sketch;
}

export function full(depth: number, index = 1): Sketch {
  if (depth === 0) return [1 + (index % 7), index % 5];
  return { split: { threshold: index }, children: [full(depth - 1, 2 * index), full(depth - 1, 2 * index + 1)] };
}

export function fan(levels: string[], column = "x"): Sketch {
  return {
    split: { column, groups: levels.map((level) => [level]) },
    children: levels.map((_, i) => (i % 2 ? [0, 2] : [2, 0])),
  };
}
