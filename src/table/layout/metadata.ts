import {
  BODY_RECORDS,
  countMatches,
  countUnique,
  FEWEST_RECORDS_TO_JUDGE,
  isComment,
  recurs,
  type BodyProfile,
  type HeadRecord,
} from "./body";
import { kindOf } from "../columns/cells/cell-kind";
import { isFilled } from "../rows";

/** Two keys, each with its value. In a wider table, full lines of words are more headings. */
const WIDEST_METADATA = 4;

/** Finds a header below lines such as `Station,Oslo` that are as wide as the table, and so look like one themselves. */
export function headerBelowMetadata(
  records: HeadRecord[],
  body: BodyProfile,
): { index: number; isSure: boolean } | undefined {
  const { width, typed, categorical } = body;
  if (width < 2 || width > WIDEST_METADATA || records.length < FEWEST_RECORDS_TO_JUDGE) return undefined;
  const isFull = ({ cells }: HeadRecord): boolean => cells.filter(isFilled).length === width && !isComment(cells);
  const hasKey = ({ cells }: HeadRecord): boolean => /[:=]$/.test(cells[0]);
  const misfits = (record: HeadRecord): number =>
    countMatches(record.cells, body).words + countUnique(record, records, body);

  const firstRow = records
    .slice(0, BODY_RECORDS)
    .findIndex((record) => isFull(record) && !hasKey(record) && misfits(record) === 0);
  const above = records.slice(0, Math.max(0, firstRow));
  const index = above.findLastIndex(
    (record) =>
      isFull(record) &&
      !hasKey(record) &&
      misfits(record) === typed.length + categorical.length &&
      record.cells.every((cell, column) => kindOf(cell) === "text" && !recurs(record, column, records)),
  );
  const metadata = above.slice(0, Math.max(0, index)).filter(isFull);
  if (metadata.length === 0) return undefined;
  const isSetApart = records[index].line > records[index - 1].line + 1;
  // One line of words above another may as well be the header above its units.
  const isMetadata = metadata.length > 1 || metadata[0].cells.some((cell) => kindOf(cell) !== "text");
  return {
    index,
    isSure: isSetApart || metadata.every(hasKey) || (isMetadata && typed.length + categorical.length === width),
  };
}
