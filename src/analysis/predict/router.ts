import { childFor, indexGroups, type Value } from "../../model/condition";
import type { Input } from "../../model/saved/portable-tree";
import type { Tree } from "../../model/tree";

/** Told of each split, by its input's position, that met a category in none of its groups. */
export type OnUnseen = (input: number) => void;

/** Takes a value for each input, and gives the index of the row's leaf. */
export type Router = (values: Value[], onUnseen: OnUnseen) => number;

export function routerOf({ nodes }: Tree, inputs: Input[]): Router {
  const positions = new Map(inputs.map(({ name }, position) => [name, position]));
  const inputAt = Int32Array.from(nodes, ({ split }) => (split ? positions.get(split.column)! : -1));
  const indexAt = nodes.map(({ split }) => split && indexGroups(split));
  // Copies of one shape, and children in one array, lie closer together in memory than the nodes' own.
  const conditionAt = nodes.map(({ split }) => {
    if (!split) return undefined;
    const { column, threshold, groups, missing, sawMissing, unseen } = split;
    return { threshold, groups, missing, unseen, column, sawMissing };
  });
  const children = Int32Array.from(nodes.flatMap((node) => node.children));
  let childCount = 0;
  const firstChildAt = Int32Array.from(nodes, (node) => (childCount += node.children.length) - node.children.length);
  return (values, onUnseen) => {
    let id = 0;
    while (inputAt[id] >= 0) {
      const value = values[inputAt[id]];
      const index = typeof value === "string" ? indexAt[id] : undefined;
      if (index?.has(value) === false) onUnseen(inputAt[id]);
      id = children[firstChildAt[id] + childFor(conditionAt[id]!, value, index)];
    }
    return id;
  };
}
