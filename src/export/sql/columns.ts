import type { Variable } from "../inputs";
import type { Test } from "../if-else-chain";
import { cleanCategory } from "./cleaning/categories";
import { cleanMoment, momentLiteral } from "./cleaning/moments";
import { cleanNumber, numberLiteral } from "./cleaning/numbers";
import { listOf } from "./cleaning/steps";
import { INPUT, stepName } from "./common";
import type { SqlDialect } from "./dialect";

const CLEANERS = { number: cleanNumber, date: cleanMoment, category: cleanCategory };

/** One used column in SQL: how it is cleaned, once a row, and how a split tests it. */
export class SqlColumn {
  readonly name: string;
  /** The steps that lead to `value`, each of which may use those before it. */
  readonly steps: string[] = [];
  /** The value as the reader would give it, with NULL for missing. */
  readonly value: string;
  private readonly input: string;

  constructor(
    private readonly variable: Variable,
    private readonly dialect: SqlDialect,
  ) {
    this.name = dialect.name(variable.id);
    const within = (stage: string): string => `${dialect.stagePrefix ?? ""}${stage}.${this.name}`;
    this.input = within(INPUT);
    const step = (value: string): string => within(stepName(this.steps.push(value) - 1));
    this.value = CLEANERS[variable.type]({ variable, dialect, source: sourceColumn(variable.name, dialect), step });
  }

  /** Alternatives, of which a row must meet one. None of them is true of NULL unless it says so. */
  alternatives({ values, takesMissing }: Test): string[] {
    const passing = [...this.present(values), ...(takesMissing ? [`${this.input} IS NULL`] : [])];
    return passing.length > 0 ? passing : ["1 = 0"];
  }

  private present(values: Test["values"]): string[] {
    const { input, dialect, variable } = this;
    if (values === "none") return [];
    if (values === "all") return [`${input} IS NOT NULL`];
    if ("levels" in values) return [`${input} ${values.except ? "NOT " : ""}IN ${listOf(values.levels, dialect)}`];
    const { threshold, above } = values;
    const literal =
      variable.type === "date" ? momentLiteral(threshold, dialect) : numberLiteral(threshold, variable, dialect.number);
    return [`${input} ${above ? ">" : "<="} ${literal}`];
  }
}

/** What a column of the fitted file is called once it is loaded. */
export function loadedName(name: string, dialect: SqlDialect): string {
  return dialect.notInColumnNames ? name.replace(dialect.notInColumnNames, "_") : name;
}

export function sourceColumn(name: string, dialect: SqlDialect): string {
  return `source.${dialect.name(loadedName(name, dialect))}`;
}
