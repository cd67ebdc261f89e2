import { expect, test } from "vitest";
import { wordSteer } from "../../src/wording/steering";
import { NodeSource } from "../../src/webview/node-source";
import { presentPath } from "../../src/webview/steer/present-path";
import { sketchTree } from "../export/trees";

test("a decision is placed by the threshold above it as that is now", () => {
  const { nodes, ...summary } = sketchTree({
    split: { threshold: 70 },
    children: [
      [1, 2],
      [2, 1],
    ],
  });
  nodes[1].forced = { steer: 0, gainGivenUp: 0 };
  const source = new NodeSource({ revision: 1, summary, topNodes: nodes }, async () => []);
  const decision = { path: [{ split: { ...nodes[0].split, threshold: 69.78 }, child: 0 }], action: "leaf" };
  const worded = (index) => wordSteer({ ...decision, path: presentPath(source, decision, index) }, summary.columns);
  expect(worded(0)).toMatch(/≤ 70$/);
  // One that does not apply has only the splits that it was made under.
  expect(worded(1)).toMatch(/≤ 69\.78$/);
});
