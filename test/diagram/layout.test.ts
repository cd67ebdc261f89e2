import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Cards } from "../../src/diagram/card";
import { boundsOf, layOut, TAG_HEIGHT } from "../../src/diagram/layout";
import { PORTABLE_FONT } from "../../src/diagram/renderer";
import { unfold } from "../../src/diagram/unfold";
import { overlapOf } from "../../src/webview/diagram/panel-place";
import { sketchTree } from "../export/trees";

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
  await fc.assert(
    fc.property(sketch, fc.integer({ min: 3, max: 60 }), fc.boolean(), (shape, maxNodes, showsData) => {
      const tree = sketchTree(shape);
      const cards = new Cards(tree, PORTABLE_FONT, tree.nodes[0], "right", showsData ? {} : undefined);
      const { boxes } = layOut(unfold({ nodeAt: (id) => tree.nodes[id], maxNodes, pageSize: 8 }), cards);
      const parts = [...boxes].flatMap(([shown, box]) => {
        const [yes, no] = shown.children.map((child) => boxes.get(child));
        if (yes) expect([yes.y < no.y, yes.x > box.x]).toEqual([true, true]);
        const middle = box.y + box.height / 2;
        const card = { left: box.x - box.width / 2, top: box.y, width: box.width, height: box.height };
        const { width = 0, height = 0 } = cards.answer(shown) ?? {};
        const label = { left: card.left - 2 - width, top: middle - height / 2, width, height };
        const reach = boundsOf(shown, box, cards).width - box.width;
        return [
          card,
          label,
          { left: card.left + box.width, top: middle - TAG_HEIGHT / 2, width: reach, height: TAG_HEIGHT },
        ];
      });
      expect(parts.filter((part) => parts.some((other) => other !== part && overlapOf(part, other) > 1e-6))).toEqual(
        [],
      );
    }),
    { seed: 1 },
  );
});
