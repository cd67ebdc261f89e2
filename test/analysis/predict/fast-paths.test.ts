import * as fc from "fast-check";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { routerOf } from "../../../src/analysis/predict/router";
import { childFor } from "../../../src/model/condition";
import { inputsOf } from "../../../src/model/saved/portable-tree";
import { withoutFormula } from "../../../src/table/csv/write-csv";
import { fitSaved, predictText } from "./portable";

const seeded = { seed: 7, numRuns: 200 };

test("each cell is written as if it alone were checked for formulas and quotes", async () => {
  const saved = await fitSaved("x,y\n1,a\n2,b", { target: "y" });
  const unit = fc.constantFrom(..."11aa-.", ..."+=@－ ,;\t\n", '"');
  const cell = fc.string({ unit, maxLength: 3 });
  const rows = fc.array(fc.array(cell, { maxLength: 2 }), { minLength: 1, maxLength: 3 });
  const dialect = [fc.constantFrom(",", ";"), fc.constantFrom("\n", "\r\n", "\r", "\n\n")] as const;
  const quotedIf = (marks) => (text) => (marks.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  await fc.assert(
    fc.property(rows, ...dialect, async (rows, delimiter, lineEnd) => {
      const lines = rows.map((cells) => ["1", "k", ...cells].map(quotedIf(new RegExp(`["\n${delimiter}]`))));
      const file = [["x", "k", "p", "q"], ...lines].map((cells) => cells.join(delimiter)).join(lineEnd);
      const written = rows.map(([p = "", q = ""]) => [p, q].map(withoutFormula).map(quotedIf(/[",;\t\n]/)));
      const { text } = await predictText(saved, file, { delimiter, headerRow: 1 });
      expect(text.slice(text.indexOf("\n") + 1)).toBe(written.map((cells) => `1,k,${cells},a,1,0,1\n`).join(""));
    }),
    { ...seeded, numRuns: 1000 },
  );
}, 30_000);

test("the router reaches the leaf that each split's condition leads to", async () => {
  const number = fc.option(fc.integer({ min: -8, max: 8 }));
  const row = fc.record({ a: number, b: number, c: fc.option(fc.constantFrom("p", "q", "r")) });
  const training = await fc.sample(fc.tuple(row, fc.constantFrom("u", "v")), { seed: 1, numRuns: 400 });
  const saved = await fitSaved(Papa.unparse(training.map(([cells, y]) => ({ ...cells, y }))), { target: "y" });
  const [{ nodes }, inputs] = [saved.tree, inputsOf(saved)];
  const route = routerOf(saved.tree, inputs);
  expect(nodes.length).toBeGreaterThan(100);
  await fc.assert(
    // Halves fall on the thresholds.
    fc.property(row, fc.constantFrom(0, 0.5), ({ a, b, c }, half) => {
      const cells = { a: a && a + half, b: b && b - half, c };
      let id = 0;
      while (nodes[id].split) id = nodes[id].children[childFor(nodes[id].split, cells[nodes[id].split.column])];
      const values = inputs.map(({ name }) => cells[name]);
      expect(route(values, () => {})).toBe(id);
    }),
    seeded,
  );
});
