import { childFor, childForNumber, indexGroups, type Value } from "../../model/condition";
import type { Input } from "../../model/saved/portable-tree";
import type { Tree } from "../../model/tree";

/** Told of each split that asks about a category: its input's position, and whether none of its groups has it. */
export type OnCategory = (input: number, isUnseen: boolean) => void;

/** Takes a value for each input, and gives the index of the row's leaf. */
export type Router = (values: Value[], onCategory?: OnCategory) => number;

export function routerOf({ nodes }: Tree, inputs: Input[]): Router {
  const positions = new Map(inputs.map(({ name }, position) => [name, position]));
  const indexAt = nodes.map(({ split }) => split && indexGroups(split));
  // In a large tree, typed arrays are twice as quick to walk as the nodes' scattered objects.
  const inputAt = new Int32Array(nodes.length);
  const thresholdAt = new Float64Array(nodes.length);
  const childPairs = new Int32Array(2 * nodes.length);
  nodes.forEach(({ split, children }, id) => {
    inputAt[id] = split ? positions.get(split.column)! : -1;
    thresholdAt[id] = split?.threshold ?? NaN;
    if (split?.threshold !== undefined) childPairs.set(children, 2 * id);
  });
  return (values, onCategory) => {
    let id = 0;
    while (inputAt[id] >= 0) {
      const value = values[inputAt[id]];
      if (typeof value === "number" && !Number.isNaN(thresholdAt[id])) {
        id = childPairs[2 * id + childForNumber(thresholdAt[id], value)];
      } else {
        if (value !== null && indexAt[id]) onCategory?.(inputAt[id], !indexAt[id]!.has(value));
        id = nodes[id].children[childFor(nodes[id].split!, value, indexAt[id])];
      }
    }
    return id;
  };
}
