import type { ColumnInfo } from "../model/column";
import type { Clause, Rule } from "../model/rule";
import { wordThreshold } from "./threshold";
import { wordCategories } from "./tree";

/** Such as "30 < age ≤ 45", "plan is basic or plus", "plan is not basic" or "price > $5 or missing". */
export function wordClause(clause: Clause, info?: ColumnInfo, levelLimit?: number): string {
  const { levels } = clause;
  if (levels) return wordCategories({ ...clause, levels }, levelLimit);
  return wordRange(clause, info) + (clause.takesMissing && clause.sawMissing ? " or missing" : "");
}

function wordRange({ column, above, atMost }: Clause, info?: ColumnInfo): string {
  const [low, high] = [above, atMost].map((bound) =>
    bound === undefined ? undefined : wordThreshold(bound, info?.format),
  );
  if (low && high) return `${low.text} ${low.above === ">" ? "<" : "≤"} ${column} ${high.below} ${high.text}`;
  if (low) return `${column} ${low.above} ${low.text}`;
  return high ? `${column} ${high.below} ${high.text}` : `${column} is not missing`;
}

/** A rule on one line. A clause with an "or" in it is bracketed, so that "and" cannot be misread. */
export function wordRule(rule: Rule, columns: ColumnInfo[], levelLimit?: number): string {
  const worded = rule.map((clause) => {
    const info = columns.find(({ name }) => name === clause.column);
    const text = wordClause(clause, info, levelLimit);
    const hasAlternatives = text.slice(clause.column.length).includes(" or ");
    return hasAlternatives && rule.length > 1 ? `(${text})` : text;
  });
  return worded.join(" and ") || "All rows";
}
