import { describe, expect, test } from "vitest";
import { toSql } from "../../src/export/sql/query";
import { randomCase } from "../export/proof/cases";
import { respeltCases } from "../export/proof/respellings";
import { askPeer, PEERS } from "./peers";

// These two databases cannot be run here. A parser shows that the syntax is theirs, not that the answers are right.
describe.skipIf(!PEERS).each([
  ["sqlserver", "tsql", ["NCHAR", "SWITCHOFFSET"]],
  ["bigquery", "bigquery", ["ERROR"]],
])("sqlglot's parser for %s", (dialect, name, unknown) => {
  test("takes every kind of column and awkward name, and refuses a damaged query", async () => {
    const cases = [
      ...(await respeltCases()).filter(({ title }) => /^(?!durations).*: (\S+) to \1$/.test(title)),
      await randomCase(1),
      await randomCase(2),
    ];
    const queries = cases.map(({ portable }) => toSql(portable, { dialect, table: "sales.customers" }));
    const [damaged, ...parsed] = askPeer("test/peers/sqlglot_parse.py", {
      dialect: name,
      queries: [queries[0].replace("FROM", "FROM )"), ...queries],
    });
    expect(damaged.error).toBeDefined();
    expect(parsed.filter(({ columns }) => !columns?.includes("prediction"))).toEqual([]);
    // sqlglot passes these through without knowing them. Any other would be a misspelling, or another dialect's.
    expect([...new Set(parsed.flatMap((each) => each.unknown))].sort()).toEqual(unknown);
  });
});
