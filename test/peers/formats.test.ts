import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { fitText } from "../analysis/fit-text";
import { contentOf, read } from "../table/read";
import { PEERS } from "./peers";

/** It has the duckdb program. */
const DATABASES = process.env.SPLITLENS_DATABASES;
const ROWS = 2000;
/** Each program spells true and false in its own way. */
const sameCase = (value) => JSON.stringify(value).toLowerCase();

describe.skipIf(!PEERS || !DATABASES)("a table that the installed programs have just written", () => {
  let folder;
  beforeAll(() => {
    folder = mkdtempSync(join(tmpdir(), "splitlens-formats-"));
    const env = { ...process.env, PATH: [join(DATABASES, "bin"), process.env.PATH].join(delimiter) };
    execFileSync(join(PEERS, "bin/python"), ["test/fixtures/formats/write.py", folder, String(ROWS)], { env });
  }, 120_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  async function outcomeOf(name) {
    const bytes = readFileSync(join(folder, name));
    const table = await read(bytes);
    expect(table.rows).toBe(ROWS);
    const { nodes } = await fitText(bytes, { target: "amount", maxDepth: 4, prune: "none" });
    return [contentOf(table), contentOf(await read(bytes, { sample: 100 })), nodes].map(sameCase);
  }

  test.each(["pandas.parquet", "polars.parquet", "duckdb.parquet", "pandas.xlsx", "report.xlsx"])(
    "has the same cells, sample and tree in orders-%s as in CSV",
    async (ending) => expect(await outcomeOf(`orders-${ending}`)).toEqual(await outcomeOf("orders.csv")),
  );
});
