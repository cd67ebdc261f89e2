import * as fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/protocol/errors";
import { readTable } from "../../src/table/read-table";
import { realPool } from "../support/use-pool";
import { cellsOf, chunked, contentOf } from "./read";

const WORDS = [
  "plain",
  "a,b",
  "c;d",
  "e|f",
  "g\th",
  'say "hi"',
  "two\nlines",
  "cr\r\nlf",
  "café",
  "日本語",
  "😀",
  'x, "y"',
];
const row = fc.record({
  label: fc.constantFrom(...WORDS),
  cents: fc.integer({ min: -1e9, max: 1e9 }),
  day: fc.option(fc.integer({ min: 0, max: 20_000 })),
  count: fc.option(fc.nat(999)),
});
const dialect = fc.record({
  delimiter: fc.constantFrom(",", ";", "\t", "|"),
  lineEnds: fc.array(fc.constantFrom("\n", "\r\n", "\r"), { minLength: 1, maxLength: 3 }),
  encoding: fc.constantFrom("utf8", "utf8 with a mark", "utf16le"),
  locale: fc.constantFrom("en-US", "de-DE", "fr-FR", "de-CH", "en-IN"),
  date: fc.constantFrom("$1-$2-$3", "$3/$2/$1", "$2/$3/$1", "$3.$2.$1"),
  missing: fc.constantFrom("", "NA", "null", "?"),
  above: fc.constantFrom([], ["Sales report"], ["# exported, by hand", ""]),
  padding: fc.constantFrom("", " "),
  quoteAll: fc.boolean(),
  emptyColumn: fc.boolean(),
  blankRows: fc.boolean(),
  lastLineEnd: fc.boolean(),
});
// The last row's day of 25 settles the order of day and month.
const rows = fc
  .array(row, { minLength: 3, maxLength: 30 })
  .map((drawn) => [...drawn, { label: "plain", cents: 150, day: 24, count: 1 }]);
const sizes = fc.array(fc.integer({ min: 1, max: 90 }), { minLength: 1, maxLength: 5 });

function write(rows, style) {
  const cell = (text) =>
    style.padding +
    (style.quoteAll || /["\r\n]/.test(text) || text.includes(style.delimiter)
      ? `"${text.replaceAll('"', '""')}"`
      : text);
  const line = (cells) => [...cells.map(cell), ...(style.emptyColumn ? [""] : [])].join(style.delimiter);
  const body = rows.flatMap(({ label, cents, day, count }) => [
    ...(style.blankRows && cents % 3 === 0 ? [style.delimiter.repeat(3)] : []),
    line([
      label,
      (cents / 100).toLocaleString(style.locale, { minimumFractionDigits: 2 }),
      day === null ? style.missing : new Date(day * 864e5).toISOString().replace(/(\d+)-(\d+)-(\d+)T.*/, style.date),
      String(count ?? style.missing),
    ]),
  ]);
  const lines = [...style.above, line(["label", "amount", "day", "count"]), ...body];
  const text = lines
    .map(
      (text, at) =>
        text + (at < lines.length - 1 || style.lastLineEnd ? style.lineEnds[at % style.lineEnds.length] : ""),
    )
    .join("");
  return style.encoding === "utf8" ? Buffer.from(text) : Buffer.from(`\ufeff${text}`, style.encoding.split(" ")[0]);
}

test("a table reads back the same from any dialect, cut anywhere", async () => {
  await fc.assert(
    fc.property(rows, dialect, sizes, async (rows, style, sizes) => {
      expect(contentOf(await readTable(chunked(write(rows, style), sizes), {}))).toEqual([
        ["label", ...rows.map(({ label }) => label)],
        ["amount", ...rows.map(({ cents }) => cents / 100)],
        ["day", ...rows.map(({ day }) => day && day * 864e5)],
        ["count", ...rows.map(({ count }) => count)],
      ]);
    }),
    { seed: 2, numRuns: 300 },
  );
}, 60_000);

const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('",;\n\r\t#0 ')));
const edit = fc.record({
  at: fc.nat(),
  remove: fc.constantFrom(0, 1, 7, 1e6),
  insert: fc.array(byte, { maxLength: 3 }),
});

function damage(written, edits) {
  const bytes = [...written];
  for (const { at, remove, insert } of edits) bytes.splice(at % (bytes.length + 1), remove, ...insert);
  return Uint8Array.from(bytes);
}

test("threads read the same table, lines, notes and errors as one does", async () => {
  const pool = realPool(3);
  const outcome = (reading) =>
    reading.then(
      ({ pool: _crew, lineOf, columns, ...rest }) => ({
        ...rest,
        lines: Array.from({ length: rest.rows }, (_, row) => lineOf(row)),
        columns: columns.map((column) => ({ ...column, values: 0, codes: 0, cells: cellsOf(column) })),
      }),
      (error) => error.message,
    );
  const oddity = fc.constantFrom("\nTotal,1,,2\n", "$", "%", "1/2/50", "oops", "\n\ufeff");
  const odd = fc.record({ at: fc.nat(), remove: fc.constant(0), insert: oddity.map((text) => [...Buffer.from(text)]) });
  const edits = fc.array(fc.oneof(edit, odd), { maxLength: 2 });
  await fc.assert(
    fc.property(rows, dialect, edits, fc.integer({ min: 150, max: 900 }), async (rows, style, edits, partBytes) => {
      const source = chunked(damage(write([...rows, ...rows, ...rows], style), edits), [70]);
      const both = [
        await outcome(readTable(source, {}, {}, { pool, partBytes })),
        await outcome(readTable(source, {})),
      ];
      // How far a broken quote reaches can depend on where the text is cut. Either way it is reported.
      if (both.every((result) => /not closed properly|A stray quote/.test(JSON.stringify(result)))) return;
      expect(both[0]).toEqual(both[1]);
    }),
    { seed: Number(process.env.SPLITLENS_SEED ?? 4), numRuns: 400, endOnFailure: true },
  );
  expect(pool.answers.read).toBeGreaterThan(200);
}, 60_000);

test("a damaged file ends in a sound table or a clear message", async () => {
  const outcomes = new Set();
  await fc.assert(
    fc.property(rows, dialect, sizes, fc.array(edit, { minLength: 1 }), async (rows, style, sizes, edits) => {
      const table = await readTable(chunked(damage(write(rows, style), edits), sizes), {}).catch((error) => {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).not.toMatch(/undefined|NaN/);
      });
      outcomes.add(Boolean(table));
      if (!table) return;
      expect(table.columns.length).toBeGreaterThan(0);
      expect(new Set(table.columns.map((column) => column.name)).size).toBe(table.columns.length);
      for (const column of table.columns) {
        const cells = cellsOf(column);
        expect([cells.length, cells.filter((cell) => cell === null).length]).toEqual([table.rows, column.missing]);
        if (column.type !== "category") continue;
        expect(column.levels).toEqual([...new Set(cells)].filter((cell) => cell !== null).sort());
      }
    }),
    { seed: 3, numRuns: 600 },
  );
  expect(outcomes.size).toBe(2);
}, 60_000);
