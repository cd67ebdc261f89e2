import * as fc from "fast-check";
import { expect, test } from "vitest";
import { DATE_ORDERS } from "../../src/model/read-options";
import { DateParser, TimeParser } from "../../src/table/columns/cells/dates";
import { NumberParser } from "../../src/table/columns/cells/numbers";
import { distinctCount, profileTable } from "../../src/table/profile";
import { countLineEnds, RecordSplitter } from "../../src/table/csv/records";
import { sortByText } from "../../src/table/columns/sort-texts";
import { Tally } from "../../src/table/columns/tally";
import { runNow } from "../../src/runtime/steps";
import { read } from "./read";

const seeded = { seed: 7, numRuns: 150 };
const unit = fc.constantFrom("a", "b", "c", "\0", "é", "値", "\uffff", "😀");
const texts = fc.array(fc.string({ unit, maxLength: 5 }), { maxLength: 400, size: "max" });
const finite = fc.double({ noNaN: true, noDefaultInfinity: true });

test("texts are ordered as a plain sort orders them", async () =>
  await fc.assert(
    fc.property(texts, (list) => {
      const order = runNow(sortByText([...list.keys()], list));
      expect(Array.from(order, (at) => list[at])).toEqual(list.toSorted());
    }),
    seeded,
  ));

test("a tally numbers texts as a Set does, even when their hashes collide", async () =>
  await fc.assert(
    fc.property(texts, (some) => {
      const list = [...some, "costarring", "liquid"];
      const [tally, distinct] = [new Tally(), [...new Set(list)]];
      expect(list.map((text) => tally.add(text))).toEqual(list.map((text) => distinct.indexOf(text)));
      expect([...list, "absent"].map((text) => tally.find(text))).toEqual(
        [...list, "absent"].map((text) => distinct.indexOf(text)),
      );
      expect(tally.counts).toEqual(distinct.map((text) => list.filter((other) => other === text).length));
    }),
    seeded,
  ));

test("long numbers and exponents read as Number reads them, in their own mark only", async () => {
  const [point, comma] = [new NumberParser("point", false), new NumberParser("comma", false)];
  await fc.assert(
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

test("a profile counts each value once, and puts each row in a bar", async () =>
  await fc.assert(
    fc.property(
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

test("line ends are counted as splitting at them does", async () =>
  await fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("a", "\r", "\n") }), (text) => {
      expect(countLineEnds(text)).toBe(text.split(/\r\n|\r|\n/).length - 1);
    }),
    seeded,
  ));

test("quoted cells come back whole, whichever of them are padded", async () => {
  const text = fc.string({ unit: fc.constantFrom("a", '"', ", ", " ", ",", "\n", "\r"), maxLength: 5 });
  const cell = fc.record({ text, padding: fc.constantFrom("", "", "", "", " ", "  ") });
  const rows = fc.array(fc.array(cell, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 3 });
  await fc.assert(
    fc.property(rows, fc.constantFrom("\n", "\r\n", "\r"), (rows, lineEnd) => {
      const write = ({ text, padding }) => `${padding}"${text.replaceAll('"', '""')}"`;
      const splitter = new RecordSplitter(",");
      const first = splitter.push(rows.map((cells) => cells.map(write).join()).join(lineEnd));
      expect([...first.records, ...splitter.end().records]).toEqual(rows.map((cells) => cells.map(({ text }) => text)));
    }),
    { ...seeded, numRuns: 3000 },
  );
});

test("a date that is not tried in the other orders has the same value in them", async () => {
  const shapes = [
    "Y-M-D",
    "Y/M/D",
    "y-M-D",
    "D/M/Y",
    "M.D.y",
    "D. M. Y",
    "D Mar Y",
    "D-Mar-y",
    "Mon D/M/y",
    "Y-M",
    "YMD",
  ];
  const endings = ["", " 10:30", "T01:02:03-04:00", " 5 pm"];
  const part = fc.integer({ min: 1, max: 14 }).map((number) => String(number).padStart(2, "0"));
  const asked = fc.record({ order: fc.boolean(), type: fc.boolean() });
  let spared = 0;
  await fc.assert(
    fc.property(
      fc.constantFrom(...shapes),
      fc.constantFrom(...endings),
      part,
      part,
      asked,
      (shape, end, D, M, asked) => {
        const cell = shape.replace(/[YyD]|M(?![ao])/g, (letter) => ({ Y: "2011", y: "11", D, M })[letter]) + end;
        const parsers = [...DATE_ORDERS.map((order) => new DateParser(order, asked)), new TimeParser()];
        for (const own of parsers) {
          if (!(own instanceof DateParser) || Number.isNaN(own.parse(cell))) continue;
          for (const other of parsers.filter((each) => own.agreesWith(each, cell))) {
            expect(other.parse(cell)).toBe(own.parse(cell));
            spared++;
          }
        }
      },
    ),
    { ...seeded, numRuns: 600 },
  );
  expect(spared).toBeGreaterThan(600);
});

test("moments read as Date reads them, across more days than are remembered", () => {
  const parser = new DateParser("ymd", { order: false, type: false });
  const cells = Array.from({ length: 101_000 }, (_, day) =>
    new Date(day * 864e5 + ((day * 7_919_123) % 864e5))
      .toISOString()
      .replace(day % 2 ? /Z/ : /\.\d+Z/, ["Z", "+05:30", "-11:00"][day % 3]),
  );
  expect([...cells, ...cells.slice(-2000)].filter((cell) => parser.parse(cell) !== Date.parse(cell))).toEqual([]);
}, 30_000);
