import Papa from "papaparse";
import { formatCount } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { Tree } from "../../model/tree";
import { inComment, variablesOf, wordLeaf, wordOrigin, wordReading, type CodeOptions, type Variable } from "../inputs";
import { loadedName, sourceColumn, SqlColumn } from "./columns";
import { INPUT, selectWith, stepName } from "./common";
import type { SqlDialect, QueryStage } from "./dialect";
import { dialectNamed } from "./dialects";
import { outputChoices, wordOutputs, type AddedColumn } from "./outputs";
import { lookUp, writeRules } from "./rules";

export interface SqlOptions extends CodeOptions {
  /** A key of `DIALECTS`, or another of its names. */
  dialect?: string;
  /** The table to score. A dot separates a schema from its table, except inside double quotes. */
  table?: string;
}

/** One SELECT that gives a table's columns and a `prediction`, with probabilities and the leaf if there is room. */
export function toSql(
  portable: PortableTree,
  { dialect: name = "sqlite", table = "data", percent }: SqlOptions,
): string {
  const { tree } = portable;
  const dialect = dialectNamed(name);
  const variables = [...variablesOf(portable, { percent }).values()];
  checkNames(variables, dialect);
  const columns = new Map(variables.map((variable) => [variable.name, new SqlColumn(variable, dialect)]));
  const looksUp = columns.size > 0 && dialect.leafColumn !== undefined;
  const write = (outputs: AddedColumn[]): string => {
    const parts = {
      table: tableName(table, dialect),
      listed: listedColumns(tree, outputs, dialect),
      stages: stagesOf([...columns.values()]),
      leaf: looksUp ? writeRules(tree, columns, (leaf) => `${leaf} ${comment(wordLeaf(tree, leaf))}`) : undefined,
      added: outputs.map((output) => {
        const answer = (leaf: number): string => literalOf(output, leaf, dialect);
        if (!looksUp) return { name: output.name, value: writeRules(tree, columns, answer) };
        return {
          name: output.name,
          value: output.isLeaf ? dialect.leafColumn! : lookUp(tree, dialect.leafColumn!, answer),
        };
      }),
    };
    const query = columns.size > 0 ? dialect.query(parts) : selectWith(parts);
    // Text can be written in hex, but a name cannot.
    const mark = dialect.needsByteOrderMark && /[^\0-~]/.test(query) ? "\ufeff" : "";
    return `${mark}${header(tree, variables, outputs, dialect)}\n${query};\n`;
  };
  const { label, limit } = dialect;
  let size = 0;
  for (const outputs of outputChoices(tree, dialect.mostArms)) {
    const sql = write(outputs);
    size = limit?.measure(sql, tree.depth * outputs.length) ?? 0;
    if (!limit || size <= limit.most) return sql;
  }
  throw new InputError(
    `This tree takes ${formatCount(size)} ${limit!.unit}, and the limit for ${label} is ${formatCount(limit!.most)}. ` +
      "Fit a smaller tree, or export it as Python or TypeScript.",
  );
}

function stagesOf(columns: SqlColumn[]): QueryStage[] {
  const stages: QueryStage[] = [];
  for (const { name, steps } of columns)
    steps.forEach((value, at) => (stages[at] ??= { name: stepName(at), columns: [] }).columns.push({ name, value }));
  return [...stages, { name: INPUT, columns: columns.map(({ name, value }) => ({ name, value })) }];
}

function literalOf(output: AddedColumn, leaf: number, dialect: SqlDialect): string {
  const value = output.valueAt(leaf);
  if (typeof value === "string") return dialect.text(value);
  return output.isLeaf ? String(value) : dialect.number(value);
}

function header(tree: Tree, variables: Variable[], outputs: AddedColumn[], dialect: SqlDialect): string {
  const { label, types } = dialect;
  const lines = [`A decision tree from SplitLens, for ${label}.`, wordOrigin(tree)];
  if (variables.length > 0) lines.push("It expects these columns, with NULL for a missing value:");
  for (const variable of variables) {
    const zone = variable.kind === "datetime" ? ", in UTC" : "";
    lines.push(
      `  ${inComment(loadedName(variable.name, dialect))}: ${types[variable.kind]}${zone}${wordReading(variable)}`,
    );
  }
  if (variables.some(({ kind }) => kind !== "category"))
    lines.push("Numbers and dates may also be text. A cell that the query cannot read stops it, and is named.");
  if (variables.some(({ kind }) => kind === "category"))
    lines.push("An unseen category follows the largest branch of its split.");
  lines.push(...wordOutputs(outputs, tree));
  return lines.map(comment).join("\n");
}

function comment(line: string): string {
  // Spark and sqlcmd expand variables even in comments.
  return `-- ${line.replace(/\$(?=[{(])/g, "$ ")}`;
}

function tableName(table: string, dialect: SqlDialect): string {
  const { data, errors } = Papa.parse<string[]>(table, { delimiter: ".", newline: "\n" });
  if (errors.length > 0 || data.length !== 1 || data[0].includes("") || table.includes("\0"))
    throw new InputError(`"${table}" is not a table name. Write it as customers, sales.customers or "a.b".`);
  return data[0].map((part) => dialect.name(part)).join(".");
}

/** `*` would repeat the name of an output that the table has, so the columns are then listed and that one renamed. */
function listedColumns({ columns, target }: Tree, outputs: AddedColumn[], dialect: SqlDialect): string | undefined {
  const isOurs = (name: string): boolean => outputs.some((output) => output.name === name.toLowerCase());
  if (!isOurs(target) && !columns.some(({ name }) => isOurs(name))) return undefined;
  const renaming = (name: string): string => (isOurs(name) ? ` AS ${dialect.name(`${name}_input`)}` : "");
  return columns.map(({ name }) => sourceColumn(name, dialect) + renaming(name)).join(",\n  ");
}

function checkNames(variables: Variable[], dialect: SqlDialect): void {
  const { label, namesKeepCase } = dialect;
  const seen = new Map<string, string>();
  for (const { name } of variables) {
    const advice = "Rename it in the data and fit the tree again.";
    if (name.includes("\0")) throw new InputError(`SQL cannot name the column ${JSON.stringify(name)}. ${advice}`);
    const key = loadedName(name, dialect).toLowerCase();
    const twin = seen.get(key);
    if (twin !== undefined && !namesKeepCase)
      throw new InputError(`${label} cannot tell the column "${name}" from "${twin}". ${advice}`);
    seen.set(key, name);
  }
}
