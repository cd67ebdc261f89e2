import { expect, test } from "vitest";
import { openCsv } from "../../../src/table/csv/csv-file";
import { readTableLike } from "../../../src/table/schema/table-like";
import { chunked, contentOf, kindsOf, read } from "../read";

const UNTIDY = "name,size\n,kg\na,1\nb,2\n\n,\nc\nname,size\nd,4,x\ne,5\nf,6\nTotal,18\n# end\n";

async function rowsOf(text, chunkBytes) {
  const file = await openCsv(chunked(Buffer.from(text), [chunkBytes]), "utf-8", {});
  const rows = (await Array.fromAsync(file.rows())).flatMap((batch) => batch.rows);
  return rows.map(({ line, kind, flaw, cells }) => [line, kind, flaw, cells.join("|")].filter(Boolean).join(" "));
}

test.each([1, 7, 1000])("rows keep their order and kinds in chunks of %i bytes", async (chunkBytes) => {
  expect(await rowsOf(UNTIDY, chunkBytes)).toEqual([
    "2 units |kg",
    "3 data a|1",
    "4 data b|2",
    "6 empty |",
    "7 data short c|",
    "8 malformed header name|size",
    "9 malformed long d|4,x",
    "10 data e|5",
    "11 data f|6",
    "12 total Total|18",
    "13 malformed comment # end|",
  ]);
  expect(await rowsOf("x\n1\n\n\n2\n\n\n", chunkBytes)).toEqual(["2 data 1", "3 empty", "4 empty", "5 data 2"]);
});

test("a test set has the rows that a fit of the same file has", async () => {
  const table = await read(UNTIDY);
  const schema = { table, read: {}, target: "size", columns: ["name", "size"] };
  const second = await readTableLike(new Blob([UNTIDY]), schema, {});
  expect(contentOf(second)).toEqual([
    ["name", "a", "b", "c", "e", "f"],
    ["size", 1, 2, null, 5, 6],
  ]);
  expect(contentOf(second)).toEqual(contentOf(table));
  expect(kindsOf(second)).toEqual(kindsOf(table));
});
