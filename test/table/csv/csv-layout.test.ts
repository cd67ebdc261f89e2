import { describe, expect, test } from "vitest";
import { readTable } from "../../../src/table/read-table";
import { cellsOf, chunked, contentOf, kindsOf, read, repeat } from "../read";

const CLEAN = "name,size,kind\nash,1.5,tree\nfern,2,herb\noak,30,tree\n";
const CONTENT = [
  ["name", "ash", "fern", "oak"],
  ["size", 1.5, 2, 30],
  ["kind", "tree", "herb", "tree"],
];
const names = async (text, options?) => (await read(text, options)).columns.map((column) => column.name);

describe("the same table", () => {
  test.each(
    Object.entries({
      semicolons: CLEAN.replaceAll(",", ";"),
      tabs: CLEAN.replaceAll(",", "\t"),
      pipes: CLEAN.replaceAll(",", "|"),
      "a sep line": `sep=:\n${CLEAN.replaceAll(",", ":")}`,
      "mixed line ends": "name,size,kind\r\nash,1.5,tree\nfern,2,herb\roak,30,tree",
      "a title": `Plants\n${CLEAN}`,
      "a padded title": `Plants,,\n,,\n${CLEAN}`,
      "a dated title": `Plants,,\nExported,2024-01-31,\n,,\n${CLEAN}`,
      "a title with commas": `Plants, trees, herbs\n\n${CLEAN}`,
      "a title with commas above semicolons": `Plants, 2024\n${CLEAN.replaceAll(",", ";").replace(".", ",")}`,
      comments: `# plants, by size, in metres\n# second line\n${CLEAN}# the end\n`,
      "blank and delimiter-only rows": `\n\n${CLEAN.replaceAll("\n", "\n,,\n \n")}`,
      "trailing empty columns": CLEAN.replaceAll("\n", ",,\n"),
      "a leading empty column": CLEAN.replace(/^(?=.)/gm, ","),
      "spaces around cells": CLEAN.replaceAll(",", " ,  "),
      "spaces around quoted cells": CLEAN.replace(/[\w.]+/g, ' "$&" '),
      "a repeated header": CLEAN.replace("oak", "name,size,kind\noak"),
      "group names above the header": `Plant,,Facts\n${CLEAN}`,
      "a row of units": CLEAN.replace("\n", "\n,m,\n"),
      "a total": `${CLEAN}Total,33.5,\n`,
      "a long comment": "# a, b\n".repeat(300) + CLEAN,
      "a footnote": `${CLEAN}\nSource: a field guide\n`,
      "a final Ctrl-Z": `${CLEAN}\x1a`,
    }),
  )("with %s", async (_, text) => {
    expect(contentOf(await read(text))).toEqual(CONTENT);
  });
});

describe("encodings", () => {
  const text = "città,prezzo\nForlì,€5\nCefalù,€7\n";
  const windows1252 = (text) => Buffer.from(text.replaceAll("€", "\x80"), "latin1");
  test.each([
    ["utf-8", Buffer.from(`\ufeff${text}`)],
    ["utf-16le", Buffer.from(`\ufeff${text}`, "utf16le")],
    ["utf-16be", Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
    ["windows-1252", windows1252(text)],
  ])("%s", async (encoding, bytes) => {
    const table = await readTable(chunked(bytes, [1]), {});
    expect(table.dialect!.encoding).toBe(encoding);
    expect(contentOf(table)).toEqual([
      ["città", "Forlì", "Cefalù"],
      ["prezzo", 5, 7],
    ]);
  });

  test.each([Buffer.from, windows1252])("a first accent far into the file", async (encode) => {
    const table = await read(encode(`town,n\n${"Paris,1\n".repeat(50_000)}Orléans,2\n`));
    expect(cellsOf(table.columns[0]).at(-1)).toBe("Orléans");
  });

  test("Cyrillic in Windows-1251", async () => {
    const towns = ["москва", "новосибирск", "ростов на дону"];
    const bytes = Uint8Array.from(`town,n\n${towns.join(",1\n")},2\n`, (letter) => {
      const code = letter.charCodeAt(0);
      return code < 128 ? code : code - 0x350;
    });
    expect(cellsOf((await read(bytes)).columns[0])).toEqual(towns);
  });

  test("UTF-16 without a byte order mark", async () => {
    expect(contentOf(await read(Buffer.from(CLEAN, "utf16le")))).toEqual(CONTENT);
  });

  test("a given encoding is obeyed, or refused", async () => {
    expect(await names(Buffer.from([0xc4, 0xe0, 10, 49]), { encoding: "windows-1251" })).toEqual(["Да"]);
    await expect(read(windows1252(text), { encoding: "utf-8" })).rejects.toThrow("not valid utf-8");
    await expect(read(text, { encoding: "klingon" })).rejects.toThrow("not a known encoding");
  });
});

describe("headers", () => {
  test("blank, repeated and __proto__ names", async () => {
    expect(await names("a,,a,__proto__,a (2)\n1,2,3,4,5\n")).toEqual(["a", "column 2", "a (3)", "__proto__", "a (2)"]);
  });

  test.each([
    ["numbers", "1,7,x\n3,4,y\n5,6,x\n", 3],
    ["decimal commas", "1,5;2,5\n3,5;4,5\n", 2],
    ["text alone", "red,round\ngreen,long\nred,long\ngreen,round\n", 4],
    ["a first row of gaps", "?,?,k\n1,1,k\n2,5,j\n", 3],
    ["a sparse first row", "1,,\n2,3,4\n5,6,7\n", 3],
  ])("none above %s", async (_, text, rows) => {
    const table = await read(text);
    expect([table.rows, table.columns[0].name, kindsOf(table)]).toEqual([rows, "column 1", ["no-header"]]);
  });

  test("names that are years or positions", async () => {
    expect(await names("land,2019,2020\nx,5,6\ny,7,9\n")).toEqual(["land", "2019", "2020"]);
    expect(await names("0,1,2\n0.5,5,6\n0.1,7,9\n")).toEqual(["0", "1", "2"]);
  });

  test("whole numbers that name columns of fractions", async () => {
    expect(await names("400,410,420,y\n0.5,0.2,0.1,a\n0.1,0.3,0.2,b\n")).toEqual(["400", "410", "420", "y"]);
    expect(await names("land,2020\nx,5.5\ny,6.5\n")).toEqual(["land", "2020"]);
  });

  test("an invalid cell after a blank line does not start a new header", async () => {
    expect(await names("a,b\n\nx,tbd\nx,1\ny,2\nx,3\ny,4\nx,5\n")).toEqual(["a", "b"]);
  });

  test("a name that starts with #", async () => {
    expect(await names("# of rooms,price\n1,20\n2,30\n")).toEqual(["# of rooms", "price"]);
  });

  test("row names without a header cell", async () => {
    expect(await names('"a","b"\n"r1",1,2\n"r2",3,4\n')).toEqual(["column 1", "a", "b"]);
  });

  test("overrides", async () => {
    expect(await names('"Plants\n1,2\n3,4\n', { headerRow: 2 })).toEqual(["1", "2"]);
    expect((await read(CLEAN, { headerRow: 0 })).rows).toBe(4);
    expect(await names("a b\n1 2\n", { delimiter: " " })).toEqual(["a", "b"]);
  });

  test.each([
    ["x\n1\n2\n", [1, 2]],
    ["x\n1,5\n2,25\n", [1.5, 2.25]],
    ["x\nred\ngreen, dark\nblue\n", ["red", "green, dark", "blue"]],
    ['x\n"a,b"\n"c"\n', ["a,b", "c"]],
  ])("one column: %j", async (text, cells) => {
    expect(contentOf(await read(text))).toEqual([["x", ...cells]]);
  });
});

describe("irregular rows", () => {
  test("short and long rows are named by line", async () => {
    const table = await read(`a,b,c\n1,"two\nlines",3\n4,x\n5,y,6,7\n\n${"8,z,9\n".repeat(4)}`);
    expect(cellsOf(table.columns[2])).toEqual([3, null, 9, 9, 9, 9]);
    expect(table.notes.map((note) => note.message.split(".")[0])).toEqual([
      "Too few cells on line 4",
      "Too many cells on line 5",
    ]);
    expect(repeat(4, table.lineOf)).toEqual([2, 4, 7, 8]);
  });

  test("rows called Total stay, unless the only one is last", async () => {
    for (const text of ["k,n\nTotal,1\nb,2\nc,3\n", "k,n\nTotal,1\nb,2\nTotal,3\n"]) {
      expect(cellsOf((await readTable(chunked(Buffer.from(text), [3]), {})).columns[1])).toEqual([1, 2, 3]);
    }
  });

  test("a stray quote that swallows nothing is kept", async () => {
    const table = await read('a,b\n1,x\n2,"say "hi" now"\n3,5" pipe\n');
    expect(cellsOf(table.columns[1])).toEqual(["x", 'say "hi" now', '5" pipe']);
    expect(table.notes[0].message).toContain("line 3");
  });

  test.each([
    ["", "empty"],
    [" \n,,\n", "empty"],
    ["a,b\n", "no rows"],
    ["a,b", "no rows"],
    ['a,b\n1,x\n2,"y\n3,z\n', "line 3"],
    ['a,b\n1,x\n2,"y\n3,"z"\n4,w\n', "line 3"],
    ['"a,b\n1,2\n', "line 1"],
    [`a,b\n${"1,2\n1,2\n1,2,3\n".repeat(9)}`, "first on line 4"],
    ["PK\x03\x04\x14\0", "Excel"],
    ['[{"a": 1}]', "JSON"],
    [Uint8Array.from(repeat(4000, (at) => (at * 37) % 256)), "binary"],
  ])("refusal %#", async (content, message) => {
    await expect(read(content)).rejects.toMatchObject({
      name: "InputError",
      message: expect.stringContaining(message),
    });
  });
});

const rowsOf = (row) => repeat(30, row).join("\n");

describe("two delimiters in every row", () => {
  test.each([
    ["pipes in a comma file", `id,kind|part,size\n${rowsOf((at) => `${at},a|b,7`)}`, ",", 3],
    ["the same with a short row", `id,kind|part,size\n1,a|b\n${rowsOf((at) => `${at},a|b,7`)}`, ",", 3],
    ["semicolons in a comma file", rowsOf((at) => `${at},Up,a;b,1`), ",", 4],
    ["commas in a pipe file", rowsOf((at) => `${at}|Up|a,b|1`), "|", 4],
  ])("%s", async (_, text, delimiter, columns) => {
    const table = await read(text);
    expect([table.dialect.delimiter, table.columns.length]).toEqual([delimiter, columns]);
    expect(kindsOf(table)).toContain("ambiguous-delimiter");
  });

  test.each([
    ["decimal commas", rowsOf((at) => `${at},5;2,25;3,1`)],
    ["prose", `Name, first, last;Price, net\n${rowsOf((at) => `Ash, Jo, Jr;${at},25`)}`],
    ["lists below a plain header", `id;tags\n${rowsOf((at) => `${at};a,b,c,d`)}`],
  ])("%s are no rival to semicolons", async (_, text) => {
    const table = await read(text);
    expect(table.dialect.delimiter).toBe(";");
    expect(kindsOf(table)).not.toContain("ambiguous-delimiter");
  });
});

describe("metadata as wide as the table", () => {
  const measured = `kind,size\n${rowsOf((at) => `${"ab"[at % 2]},${at * 1.5}`)}`;
  const worded = `kind,size\n${rowsOf((at) => `${"ab"[at % 2]},${"sml"[at % 3]}`)}`;
  test.each([
    "Station,Oslo\nOperator,Kim\n",
    "Station:,Oslo\n",
    "Elevation,23\n",
    "Station,Oslo\nElevation,23\nExported,2024-01-02\n",
    "Report,Plants\n\n",
  ])("%j is skipped", async (facts) => {
    for (const table of [measured, worded])
      expect(contentOf(await read(facts + table))).toEqual(contentOf(await read(table)));
  });

  test("one line of words is in doubt, and the note's remedy reads the table", async () => {
    const { notes } = await read(`Station,Oslo\n${measured}`);
    expect(notes[0]).toMatchObject({ kind: "doubtful-header", remedy: { headerRow: 2 } });
  });

  test("invalid cells in the first rows do not move the header", async () => {
    expect(await names(`who,size\nAl,tbd\nBo,later\n${rowsOf((at) => `n${at},${at}`)}`)).toEqual(["who", "size"]);
  });
});

describe("a table of text alone", () => {
  const people = rowsOf(
    (at) => `n${at},m${at},k${at},${["gold", "basic"][at % 2]},${["Oslo", "Rome", "Bern"][at % 3]}`,
  );
  test("has no header if the first row's categories come again", async () => {
    const table = await read(people);
    expect([table.rows, kindsOf(table)]).toEqual([30, ["no-header"]]);
  });

  test("has one if a name is out of place among categories, even beside a name that recurs", async () => {
    const table = await read(`sex,smoker\n${rowsOf((at) => `${"fm"[at % 2]},${at % 3 ? "smoker" : "never"}`)}`);
    expect([table.columns[0].name, table.notes]).toEqual(["sex", []]);
  });

  test("says so when nothing tells", async () => {
    const { notes } = await read(rowsOf((at) => `n${at},m${at}`));
    expect(notes).toMatchObject([{ kind: "doubtful-header", remedy: { headerRow: 0 } }]);
  });
});
