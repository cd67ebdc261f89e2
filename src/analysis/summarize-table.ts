import { formatValue } from "../wording/format";
import type { ColumnSummary, TableSummary } from "../protocol/table-summary";
import type { Column, Table } from "../table/table";
import { wordsOf } from "./column-names";
import { identifierReason } from "./traps/identifiers";
import { firstDistinct, likelyTask } from "./fit/target";

const EXAMPLES = 4;
const TARGET_WORD =
  /^(target|label|outcome|response|result|churn|churned|survived|diagnosis|fraud|species|attrition|converted)$/;
const LIKELY_NAME = /^(class|default|status|price|salary|quality|type|category|grade|score|revenue|sales|income)$/;

export function summarizeTable(table: Table): TableSummary {
  const columns = table.columns.map((column): ColumnSummary => ({
    ...summarizeColumn(column),
    ...(identifierReason(column, table) && { identifier: true }),
  }));
  const lastUsable = columns.findLastIndex(({ task }) => task);
  const likelihood = table.columns.map((column, index) => {
    if (!columns[index].task) return -2;
    if (columns[index].identifier) return -1;
    const words = wordsOf(column.name);
    const byName = words.some((word) => TARGET_WORD.test(word)) ? 6 : LIKELY_NAME.test(words.join(" ")) ? 3 : 0;
    const byPlace = index === lastUsable ? 2 : index === 0 ? 0.75 : 0;
    const byValues = column.type === "date" ? 0 : columns[index].task === "classification" ? 1 : 0.5;
    return byName + byPlace + byValues;
  });
  const likelyTargets = [...columns.keys()]
    .sort((a, b) => likelihood[b] - likelihood[a])
    .map((index) => columns[index].name);
  return { rows: table.rows, unit: table.unit, columns, likelyTargets, notes: table.notes };
}

function summarizeColumn(column: Column): ColumnSummary {
  const { name, type, missing } = column;
  const task = likelyTask(column);
  if (column.type === "category") return { name, type, missing, task, examples: column.levels.slice(0, EXAMPLES) };
  const { format } = column;
  return {
    name,
    type,
    format,
    missing,
    task,
    examples: firstDistinct(column, EXAMPLES).map((value) => formatValue(value, format)),
  };
}
