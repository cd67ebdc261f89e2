import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Cards } from "../../src/diagram/card";
import { draw } from "../../src/diagram/drawing";
import { boundsOf, layOut, layOutIn, TAG_HEIGHT } from "../../src/diagram/layout";
import { PORTABLE_FONT } from "../../src/diagram/renderer";
import { unfold } from "../../src/diagram/unfold";
import { overlapOf } from "../../src/webview/diagram/panel-place";
import { full, sketchTree } from "../export/trees";

const { sketch } = fc.letrec((tie) => ({
  sketch: fc.oneof(
    { maxDepth: 6 },
    fc.constant([1, 2]),
    fc.record({ split: fc.constant({ threshold: 1 }), children: fc.tuple(tie("sketch"), tie("sketch")) }),
  ),
}));

test("parents are centred, yes is on the left and no cards overlap", async () => {
  await fc.assert(
    fc.property(sketch, (shape) => {
      const tree = sketchTree(shape);
      const top = unfold({ nodeAt: (id) => tree.nodes[id], maxNodes: 200, pageSize: 8 });
      const { boxes } = layOut(top, new Cards(tree, PORTABLE_FONT, tree.nodes[0]));
      expect(boxes.size).toBe(tree.nodeCount);
      let before;
      for (const [{ children }, box] of boxes) {
        if (before?.y === box.y) expect(box.x - before.x).toBeGreaterThan(box.width);
        if (children.length) expect(box.x).toBeCloseTo((boxes.get(children[0]).x + boxes.get(children[1]).x) / 2);
        before = box;
      }
    }),
    { seed: 1 },
  );
});

test("the narrower cards that stand for a wide split's other children overlap nothing", async () => {
  const wide = (children) => ({ split: { groups: children.map((_, at) => [`level ${at}`]) }, children });
  const { shape } = fc.letrec((tie) => ({
    shape: fc.oneof(
      { maxDepth: 3 },
      fc.constant([1, 2]),
      fc.array(tie("shape"), { minLength: 2, maxLength: 6 }).map(wide),
    ),
  }));
  let rests = 0;
  await fc.assert(
    fc.property(shape, (drawn) => {
      const tree = sketchTree(drawn);
      const top = unfold({ nodeAt: (id) => tree.nodes[id], maxNodes: 200, pageSize: 2 });
      let before;
      for (const [{ kind }, box] of layOut(top, new Cards(tree, PORTABLE_FONT, tree.nodes[0])).boxes) {
        if (before?.y === box.y) expect(box.x - before.x).toBeGreaterThan((box.width + before.width) / 2);
        if (kind === "rest") rests++;
        before = box;
      }
    }),
    { seed: 1 },
  );
  expect(rests).toBeGreaterThan(50);
});

test("growing right, yes is above, and no card, label or fold tag covers another", async () => {
  const { shape } = fc.letrec((tie) => ({
    shape: fc.oneof(
      { maxDepth: 6 },
      fc.tuple(fc.integer({ min: 1, max: 500 }), fc.nat(5)),
      fc.record({
        // A branch that takes missing values has a label of two lines.
        split: fc.record({ threshold: fc.constant(1), missing: fc.nat(1), sawMissing: fc.boolean() }),
        children: fc.tuple(tie("shape"), tie("shape")),
      }),
    ),
  }));
  await fc.assert(
    fc.asyncProperty(shape, fc.integer({ min: 3, max: 60 }), fc.boolean(), async (drawn, maxNodes, showsData) => {
      const tree = sketchTree(drawn);
      const cards = new Cards(tree, PORTABLE_FONT, tree.nodes[0], "right", showsData ? {} : undefined);
      const layout = layOut(unfold({ nodeAt: (id) => tree.nodes[id], maxNodes, pageSize: 8 }), cards);
      const { boxes } = layout;
      const found = (await draw(layout, cards)).matchAll(
        /"edgeLabel"[^>]*><rect x="(.*?)" y="(.*?)" width="(.*?)" height="(.*?)"/g,
      );
      const labels = Array.from(found, ([, x, y, width, height]) => {
        return {
          left: layout.left + Number(x),
          top: layout.top + Number(y),
          width: Number(width),
          height: Number(height),
        };
      });
      expect(labels).toHaveLength(boxes.size - 1);
      const parts = [...boxes]
        .flatMap(([shown, box]) => {
          const [yes, no] = shown.children.map((child) => boxes.get(child));
          if (yes) expect([yes.y < no.y, yes.x > box.x]).toEqual([true, true]);
          const card = { left: box.x - box.width / 2, top: box.y, width: box.width, height: box.height };
          const width = boundsOf(shown, box, cards).width - box.width;
          return [
            card,
            { left: card.left + box.width, top: box.y + (box.height - TAG_HEIGHT) / 2, width, height: TAG_HEIGHT },
          ];
        })
        .concat(labels);
      expect(parts.filter((part) => parts.some((other) => other !== part && overlapOf(part, other) > 1e-6))).toEqual(
        [],
      );
    }),
    { seed: 1 },
  );
});

test("a tree takes up spare width only as far as that leaves its scale alone", () => {
  const tree = sketchTree(full(4));
  const cards = new Cards(tree, PORTABLE_FONT, tree.nodes[0], "right");
  const top = unfold({ nodeAt: (id) => tree.nodes[id], maxNodes: 99, pageSize: 8 });
  const { width, height } = layOut(top, cards);
  const spreadIn = (spare) => layOutIn({ width: width + spare, height }, top, cards).width - width;
  expect(spreadIn(0)).toBe(0);
  expect(spreadIn(100)).toBeGreaterThan(90);
  expect(spreadIn(100)).toBeLessThanOrEqual(100);
  expect(spreadIn(50_000)).toBeLessThan(height);
});
