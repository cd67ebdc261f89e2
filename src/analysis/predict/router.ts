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
  return (values, onUnseen) => {
    let id = 0;
    while (inputAt[id] >= 0) {
      const { split, children } = nodes[id];
      const value = values[inputAt[id]];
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
