import * as fc from "fast-check";
import { expect, test } from "vitest";
import { packTree, PagedTree } from "../../../src/engine/rpc/packed-tree";
import { treeOfShape } from "../../support/tree-shapes";

test("every node reads back as it was packed", async () => {
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(0, 2, 2, 3), { maxLength: 200, size: "max" }), (counts) => {
      const tree = treeOfShape((id) => counts[id] ?? 0);
      const paged = new PagedTree(packTree(tree));
      expect(tree.nodes.map((_, id) => paged.node(id))).toEqual(tree.nodes);
      expect(paged.summary).toEqual({ nodeCount: tree.nodes.length, columns: [] });
      expect(() => paged.node(tree.nodes.length)).toThrow(RangeError);
    }),
    { seed: 1 },
  );
});

test("ranks splits by weighted gain, ties in tree order, and leaves after even a split that gains nothing", () => {
  const gains: Record<number, number> = { 0: 0.1, 1: 0.3, 2: 0.1, 6: 0 };
  const tree = treeOfShape(
    (id) => (id in gains ? 2 : 0),
    (id) => gains[id],
  );
  expect([...packTree(tree).ranked]).toEqual([1, 0, 2, 6, 3, 4, 5, 7, 8]);
});
