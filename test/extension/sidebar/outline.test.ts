import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { packTree, PagedTree } from "../../../src/engine/rpc/packed-tree";
import { MAX_LEVELS, Outline, PAGE_SIZE, type Row } from "../../../src/extension/sidebar/outline";
import { treeOfShape } from "../../support/tree-shapes";

const SHAPES = {
  "5,000 levels deep": treeOfShape((id, depth) => (id % 2 === 0 && depth < 5000 ? 2 : 0)),
  "131,071 nodes": treeOfShape((_, depth) => (depth < 16 ? 2 : 0)),
  "350 children a node": treeOfShape((id, depth) => (depth < 2 && id % 50 === 0 ? 350 : 0)),
};

/** Every row that the sidebar would list with everything expanded. */
function allRows(outline: Outline, rows = outline.topRows(), level = 0): Row[] {
  if (rows.length > PAGE_SIZE + 3 || level > MAX_LEVELS) throw new Error(`${rows.length} rows at level ${level}`);
  return rows.flatMap((row) => {
    const under = row.kind === "node" ? outline.rowsUnder(row.id) : [];
    return under.length > 0 ? [row, ...allRows(outline, under, level + 1)] : [row];
  });
}

const lists = (outline: Outline, id: number) => allRows(outline).some((row) => row.kind === "node" && row.id === id);

describe.each(Object.entries(SHAPES))("a tree of %s", (_, tree) => {
  const paged = new PagedTree(packTree(tree));

  test.each([false, true])("can list any node within bounded lists (ranked: %s)", async (ranked) => {
    const outline = new Outline(paged, ranked);
    await fc.assert(
      fc.property(fc.nat(tree.nodeCount - 1), fc.nat(), (id, choice) => {
        outline.bringIntoView(id);
        expect(lists(outline, id)).toBe(true);
        expect(outline.bringIntoView(id)).toBe(false);

        const links = allRows(outline).filter((row) => row.kind !== "node");
        const { to } = links[choice % links.length];
        expect(lists(outline, to)).toBe(false);
        expect(outline.bringIntoView(to)).toBe(true);
        expect(lists(outline, to)).toBe(true);
      }),
      { seed: 2, numRuns: 40 },
    );
  });
});
