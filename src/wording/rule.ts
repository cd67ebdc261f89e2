import type { ColumnInfo } from "../model/column";
import type { Clause, Rule } from "../model/rule";
import { formatValue } from "./format";
import { listLevels } from "./tree";

/** Such as "30 < age ≤ 45", "plan is basic or plus" or "price > $5 or missing". */
export function wordClause(clause: Clause, info?: ColumnInfo, levelLimit?: number): string {
  if (clause.levels?.length === 0) return `${clause.column} is missing`;
  const statement = wordPresentValues(clause, info, levelLimit);
  return wordsMissing(clause) ? `${statement} or missing` : statement;
}

function wordsMissing({ takesMissing, sawMissing, levels }: Clause): boolean {
  return takesMissing && sawMissing && levels?.length !== 0;
}

function wordPresentValues({ column, above, atMost, levels }: Clause, info?: ColumnInfo, levelLimit?: number): string {
  if (levels) return `${column} is ${listLevels(levels, levelLimit)}`;
  const [low, high] = [above, atMost].map((bound) => (bound === undefined ? "" : formatValue(bound, info?.format)));
  if (low && high) return `${low} < ${column} ≤ ${high}`;
  if (low) return `${column} > ${low}`;
  return high ? `${column} ≤ ${high}` : `${column} is not missing`;
}

/** A rule on one line. A clause with an "or" in it is bracketed, so that "and" cannot be misread. */
export function wordRule(rule: Rule, columns: ColumnInfo[], levelLimit?: number): string {
  const worded = rule.map((clause) => {
    const info = columns.find(({ name }) => name === clause.column);
    const text = wordClause(clause, info, levelLimit);
    const hasAlternatives = wordsMissing(clause) || (clause.levels?.length ?? 0) > 1;
    return hasAlternatives && rule.length > 1 ? `(${text})` : text;
  });
  return worded.join(" and ") || "All rows";
}
