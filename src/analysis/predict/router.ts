import { childFor, type Value } from "../../model/condition";
import { unseenChild, type Input } from "../../model/saved/portable-tree";
import type { Tree } from "../../model/tree";

/** Told of each split, by its input's position, that met a category in none of its groups. */
export type OnUnseen = (input: number) => void;

/** Takes a value for each input, and gives the index of the row's leaf. */
export type Router = (values: Value[], onUnseen: OnUnseen) => number;

export function routerOf({ nodes }: Tree, inputs: Input[]): Router {
  const positions = new Map(inputs.map(({ name }, position) => [name, position]));
  const inputAt = Int32Array.from(nodes, ({ split }) => (split ? positions.get(split.column)! : -1));
  // Looking a category up keeps a split of thousands as quick as any other.
  const groupsAt = nodes.map(
    ({ split }) =>
      split?.groups && new Map(split.groups.flatMap((group, child) => group.map((level) => [level as Value, child]))),
  );
  // Most steps compare a number with a threshold, and these spare them a visit to the node's scattered objects.
  const thresholdAt = new Float64Array(nodes.length);
  const pairs = new Int32Array(2 * nodes.length);
  nodes.forEach(({ split, children }, id) => {
    thresholdAt[id] = split?.threshold ?? NaN;
    if (split?.threshold !== undefined) pairs.set(children, 2 * id);
  });
  return (values, onUnseen) => {
    let id = 0;
    while (inputAt[id] >= 0) {
      const value = values[inputAt[id]];
      if (typeof value === "number" && !Number.isNaN(thresholdAt[id])) {
        id = pairs[2 * id + Number(value > thresholdAt[id])];
        continue;
      }
      const { split, children } = nodes[id];
      const groups = groupsAt[id];
      let child = groups && value !== null ? groups.get(value) : childFor(split!, value);
      if (child === undefined) {
        onUnseen(inputAt[id]);
        child = unseenChild(split!);
      }
      id = children[child];
    }
    return id;
  };
}
