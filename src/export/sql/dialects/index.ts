import { InputError } from "../../../protocol/errors";
import { listLevels } from "../../../wording/tree";
import { bigquery } from "./bigquery";
import { duckdb } from "./duckdb";
import { mysql } from "./mysql";
import { postgresql } from "./postgresql";
import { spark } from "./spark";
import { sqlite } from "./sqlite";
import { sqlserver } from "./sqlserver";
import type { SqlDialect } from "../dialect";

export const DIALECTS: Record<string, SqlDialect> = { sqlite, postgresql, duckdb, mysql, sqlserver, bigquery, spark };

export function dialectNamed(name: string): SqlDialect {
  const plain = name.toLowerCase().replace(/[-_ ]/g, "");
  const found = Object.entries(DIALECTS).find(([key, { otherNames }]) => key === plain || otherNames.includes(plain));
  if (found) return found[1];
  throw new InputError(`There is no SQL dialect "${name}". Choose ${listLevels(Object.keys(DIALECTS))}.`);
}
