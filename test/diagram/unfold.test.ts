import { expect, test } from "vitest";
import { listShown, unfold } from "../../src/diagram/unfold";
import { sketchTree } from "../export/trees";

const pair = (rows) => ({
  split: { threshold: 1 },
  children: [
    [rows, 0],
    [0, rows],
  ],
});

test.each([
  [50, ["", "1."]],
  [5, [""]],
])("beside a node of 200 rows that has no room, one of twice %i leaves %j open", (rows, expected) => {
  const tree = sketchTree({ split: { threshold: 1 }, children: [pair(100), pair(rows)] });
  const fits = ({ children: [large] }) => large.children.length === 0;
  const top = unfold({ nodeAt: (id) => tree.nodes[id], maxNodes: 99, pageSize: 8, fits });
  expect(listShown(top).flatMap(({ children, place }) => (children.length > 0 ? place : []))).toEqual(expected);
});
