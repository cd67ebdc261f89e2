import fc from "fast-check";
import { expect, test } from "vitest";
import { NumberSpelling } from "../../src/table/numbers";
import { distinctCount, profileTable } from "../../src/table/profile";
import { sortByText } from "../../src/table/sort-texts";
import { Tally } from "../../src/table/tally";
import { runNow } from "../../src/tree/steps";
import { read } from "./read";

const seeded = { seed: 7, numRuns: 150 };
const unit = fc.constantFrom("a", "b", "c", "\0", "é", "値", "\uffff", "😀");
const texts = fc.array(fc.string({ unit, maxLength: 5 }), { maxLength: 400, size: "max" });
const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test("texts are ordered as a plain sort orders them", () =>
  fc.assert(
    fc.asyncProperty(texts, async (list) => {
      const order = await sortByText([...list.keys()], list, async () => {});
      expect(Array.from(order, (at) => list[at])).toEqual(list.toSorted());
    }),
    seeded,
  ));

test("a tally numbers texts as a Set does, even when their hashes collide", () =>
  fc.assert(
    fc.property(texts, (some) => {
      const list = [...some, "costarring", "liquid"];
      const [tally, distinct] = [new Tally(), [...new Set(list)]];
      expect(list.map((text) => tally.add(text))).toEqual(list.map((text) => distinct.indexOf(text)));
      expect(tally.counts).toEqual(distinct.map((text) => list.filter((other) => other === text).length));
    }),
    seeded,
  ));

test("long numbers and exponents read as Number reads them, in their own mark only", () => {
  const [point, comma] = [new NumberSpelling("point", false), new NumberSpelling("comma", false)];
  fc.assert(
    fc.property(finite, fc.integer({ min: 4, max: 18 }), (value, digits) => {
      const dotted = (value / 2).toExponential(digits);
      const [commaed, wanted] = [dotted.replace(".", ","), Number(dotted) + 0];
      expect([point.parse(dotted), comma.parse(commaed)]).toEqual([wanted, wanted]);
      expect([comma.parse(dotted), point.parse(commaed)]).toEqual([NaN, NaN]);
    }),
    seeded,
  );
  expect(["0x1234567890abcdef12", "1.5e", "1.5e999", "e.5"].map((cell) => point.parse(cell))).toEqual(
    Array(4).fill(NaN),
  );
});

test("a profile counts each value once, and puts each row in a bar", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.oneof(finite, fc.integer({ min: 0, max: 9 })), { minLength: 1, maxLength: 200, size: "max" }),
      async (values) => {
        const table = await read(`x\nNA\n${values.join("\n")}`, {
          headerRow: 1,
          types: [{ column: "x", type: "number" }],
        });
        const [{ distinct, distribution }] = runNow(profileTable(table, ["x"]));
        expect(distinct).toBe(new Set(values).size);
        expect(distribution.reduce((sum, bar) => sum + bar.rows, 0)).toBe(values.length);
      },
    ),
    seeded,
  ));

test("a column with more values than the small hash table holds is counted exactly", () => {
  const values = Float64Array.from({ length: 400_000 }, (_, row) => (row % 250_001) / 8);
  expect(distinctCount({ type: "number", name: "x", missing: 0, values })).toBe(250_001);
});
