import { expect, test } from "vitest";
import { arrange, hiddenLeaves } from "../../src/diagram/arrange";
import { Cards } from "../../src/diagram/card";
import { PORTABLE_FONT } from "../../src/diagram/renderer";
import { full, sketchTree } from "../export/trees";

function arranged(width, height, open = {}) {
  const tree = sketchTree(full(4));
  const choices = ["down", "right"].map((direction) => new Cards(tree, PORTABLE_FONT, tree.nodes[0], direction));
  const { top, layout } = arrange(choices, { width, height }, { nodeAt: (id) => tree.nodes[id], maxNodes: 255, open });
  return [layout.direction, hiddenLeaves(top)];
}

test("a small tree is drawn whole in the first direction that holds it, unless the user folded it", () => {
  expect(arranged(4000, 1000)).toEqual(["down", 0]);
  expect(arranged(1200, 1000)).toEqual(["right", 0]);
  expect(arranged(4000, 1000, { "0.": false })).toEqual(["down", 8]);
});
