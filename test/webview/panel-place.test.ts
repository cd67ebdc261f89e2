import { expect, test } from "vitest";
import { overlapOf, placePanel } from "../../src/webview/diagram/panel-place";

const card = (left, top) => ({ left, top, width: 130, height: 70 });
const [panel, window] = [
  { width: 300, height: 270 },
  { width: 1100, height: 800 },
];
const inspector = { left: 700, top: 0, width: 400, height: 800 };

test.each([
  ["below, far apart", card(400, 100), [card(150, 240), card(560, 240)]],
  ["to the right", card(20, 350), [card(190, 200), card(190, 520)]],
  ["beside the inspector", card(560, 400), [card(480, 540), card(620, 540)]],
])("the hover panel covers neither a node, the inspector nor children that are %s", (_, node, children) => {
  const place = placePanel(panel, { node, important: [...children, inspector], others: [], window });
  expect([node, ...children, inspector].map((part) => overlapOf(place, part))).toEqual([0, 0, 0, 0]);
  expect(overlapOf(place, { left: 0, top: 0, ...window })).toBe(300 * 270);
});

test("with room on every side, it stands next to its node", () => {
  const node = card(500, 300);
  const place = placePanel(panel, { node, important: [], others: [], window });
  expect(overlapOf(place, node)).toBe(0);
  expect(overlapOf(place, { left: 485, top: 285, width: 160, height: 100 })).toBeGreaterThan(0);
});
