import { formatCount } from "../model/format";
import { distinctCount } from "../table/profile";
import type { CategoryColumn, Column, NumericColumn, Table } from "../table/table";
import { wordsOf } from "./column-names";

const ID_WORD = /^(id|uid|uuid|guid|rowid|pk)$/;
/** These can also name a count or a measurement, so they need stronger evidence from the values. */
const NUMBERING_NAME = /^(index|idx|row|rownames|serial|obs|record|case|unnamed 0|#|(.* )?(key|no|nr|num|number))$/;
/** A column of 1, 2, 3… under one of these names measures something. */
const SEQUENCE_WORD = /^(age|day|days|week|month|quarter|year|time|t|hour|minute|second|period|step|epoch|dose)$/;

/** Says why a column only tells rows apart, or nothing if it can describe them. */
export function identifierReason(column: Column, table: Table): string | undefined {
  const present = table.rows - column.missing;
  if (column.type === "category") return textReason(column, present);
  if (column.type === "date" || column.format?.prefix || column.format?.suffix || present < 4) return undefined;

  const words = wordsOf(column.name);
  const namedAsId = ID_WORD.test(words.at(-1) ?? "") || words[0] === "id";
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
  return enough ? `it is named like one and ${wordDistinct(distinct, present)}` : undefined;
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

/** Whether a column runs 1, 2, 3… or 0, 1, 2… down the file, with gaps only where rows were sampled away. */
function countsRows({ values }: NumericColumn, { sampledFrom }: Table): boolean {
  if (sampledFrom === undefined)
    return (values[0] === 0 || values[0] === 1) && values.every((value, row) => value === values[0] + row);
  return values.every(
    (value, row) => Number.isInteger(value) && value > (values[row - 1] ?? -1) && value <= sampledFrom,
  );
}
