import { formatCount } from "../../wording/format";
import { distinctCount } from "../../table/profile";
import type { CategoryColumn, Column, NumericColumn, Table } from "../../table/table";
import { wordsOf } from "../column-names";

const ID_WORD = /^(id|uid|uuid|guid|rowid|pk)$/;
/** These can also name a count or a measurement, so they need stronger evidence from the values. */
const NUMBERING_NAME = /^(index|idx|row|rownames|serial|obs|record|case|unnamed 0|#|(.* )?(key|no|nr|num|number))$/;
/** A column of 1, 2, 3… under one of these names measures something. */
const SEQUENCE_WORD = /^(age|day|days|week|month|quarter|year|time|t|hour|minute|second|period|step|epoch|dose)$/;

/** Many values of an `id`, with so few rows each, name customers or patients rather than groups of them. */
const FEW_ROWS_EACH = { values: 30, rows: 10 };

/** Says why dates or measurements that no parser reads are of no use as categories, if they hardly repeat. */
export function unreadReason(column: Column, table: Table): string | undefined {
  if (column.type !== "category" || !column.resembles || !textReason(column, table.rows - column.missing))
    return undefined;
  return `it looks like ${column.resembles}, but could not be read as such`;
}

/** Says why a column only tells rows apart, or nothing if it can describe them. */
export function identifierReason(column: Column, table: Table): string | undefined {
  if (unreadReason(column, table) || (column.type === "category" ? column.order : column.format?.duration))
    return undefined;
  const present = table.rows - column.missing;
  const words = wordsOf(column.name);
  const namedAsId = ID_WORD.test(words.at(-1) ?? "") || words[0] === "id";
  const asNamed = (distinct: number): string => `it is named like one and ${wordDistinct(distinct, present)}`;
  const hasFewRowsEach = (distinct: number): boolean =>
    namedAsId && distinct >= FEW_ROWS_EACH.values && present <= FEW_ROWS_EACH.rows * distinct;
  if (column.type === "category") {
    const { length } = column.levels;
    return textReason(column, present) ?? (hasFewRowsEach(length) ? asNamed(length) : undefined);
  }
  if (column.type === "date" || column.format?.prefix || column.format?.suffix || present < 4) return undefined;

  const named = namedAsId || NUMBERING_NAME.test(words.join(" "));
  // With a plain name, a short or a lone run of 1, 2, 3… is more likely a worked example's x.
  const mayCount =
    table.rows >= 20 &&
    table.columns.length > 2 &&
    column.name !== "x" &&
    !words.some((word) => SEQUENCE_WORD.test(word));
  if ((named || mayCount) && countsRows(column, table)) return "it numbers the rows";
  if (!named || !column.values.every((value) => Number.isInteger(value) || Number.isNaN(value))) return undefined;
  const distinct = distinctCount(column);
  const enough = namedAsId ? distinct > present / 2 : distinct >= 0.98 * present && present >= 10;
  return enough || hasFewRowsEach(distinct) ? asNamed(distinct) : undefined;
}

function textReason({ levels }: CategoryColumn, present: number): string | undefined {
  const rarelyRepeats =
    (levels.length === present && present >= 8) || (levels.length > present / 2 && levels.length >= 30);
  if (!rarelyRepeats) return undefined;
  const some = levels.slice(0, 100);
  const isProse = some.filter((level) => level.split(" ").length > 5).length > some.length / 2;
  return `${isProse ? "it is free text and " : ""}${wordDistinct(levels.length, present)}`;
}

function wordDistinct(distinct: number, present: number): string {
  if (distinct === present) return "every row has a different value";
  return `it has ${formatCount(distinct)} different values in ${formatCount(present)} rows`;
}

/** Whether a column counts up by one down the file, with gaps only where rows were sampled away. */
function countsRows({ values }: NumericColumn, { sampledFrom }: Table): boolean {
  const [first, last] = [values[0], values.at(-1)!];
  const areYears = first >= 1500 && last <= 2200;
  // Tickets and invoices start at a number such as 1001. A sweep of some setting starts low.
  const isSerial = first > 100 && !areYears;
  if (sampledFrom === undefined)
    return (
      (first === 0 || first === 1 || isSerial) &&
      values.every((value, row) => Number.isInteger(value) && value === first + row)
    );
  const most = sampledFrom + (isSerial ? first : 0);
  return values.every((value, row) => Number.isInteger(value) && value > (values[row - 1] ?? -1) && value <= most);
}
