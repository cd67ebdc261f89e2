import { expect, test } from "vitest";
import { NodeSource } from "../../src/webview/node-source";
import { chain, sketchTree } from "../export/trees";

function sourceOf({ nodes, ...summary }, requests = []) {
  return new NodeSource({ revision: 1, summary, topNodes: nodes.slice(0, 1) }, async (ids) => {
    requests.push(ids);
    return ids.map((id) => nodes[id]);
  });
}

test("a place thousands of levels down takes far fewer requests than levels", async () => {
  const requests = [];
  const source = sourceOf(sketchTree(chain(5000)), requests);
  const { id } = await source.splitToward("1.".repeat(4000));
  expect(source.at(id).depth).toBe(4000);
  expect(requests.length).toBeLessThan(200);
});

test("a place that a smaller tree lacks gives the last split on the way", async () => {
  expect((await sourceOf(sketchTree(chain(3))).splitToward("1.".repeat(9))).place).toBe("1.1.");
});

test("the place of a node thousands of levels down is found from its index alone", async () => {
  const tree = sketchTree(chain(5000));
  const id = tree.nodes.findLastIndex(({ depth, split }) => depth === 4000 && split);
  const requests = [];
  expect(await sourceOf(tree, requests).placeOf(id)).toBe("1.".repeat(4000));
  expect(requests.length).toBeLessThan(200);
});
