import { BODY_RECORDS, compare, countNovel, FEWEST_TELLING_RECORDS, isComment, recurs, type Body } from "./body";
import { kindOf } from "../columns/cell-kind";
import type { HeadRecord } from "./delimiter";
import { isFilled } from "./records";

/** Two keys, each with its value. In a wider table, full lines of words are more headings. */
const WIDEST_FACTS = 4;

/** Finds a header below lines such as `Station,Oslo` that are as wide as the table, and so look like one themselves. */
export function headerBelowFacts(records: HeadRecord[], body: Body): { index: number; isSure: boolean } | undefined {
  const { width, typed, closed } = body;
  if (width < 2 || width > WIDEST_FACTS || records.length < FEWEST_TELLING_RECORDS) return undefined;
  const isFull = ({ cells }: HeadRecord): boolean => cells.filter(isFilled).length === width && !isComment(cells);
  const hasKey = ({ cells }: HeadRecord): boolean => /[:=]$/.test(cells[0]);
  const misfits = (record: HeadRecord): number => compare(record.cells, body).words + countNovel(record, records, body);

  const firstRow = records
    .slice(0, BODY_RECORDS)
    .findIndex((record) => isFull(record) && !hasKey(record) && misfits(record) === 0);
  const above = records.slice(0, Math.max(0, firstRow));
  const index = above.findLastIndex(
    (record) =>
      isFull(record) &&
      !hasKey(record) &&
      misfits(record) === typed.length + closed.length &&
      record.cells.every((cell, column) => kindOf(cell) === "text" && !recurs(record, column, records)),
  );
  const facts = above.slice(0, Math.max(0, index)).filter(isFull);
  if (facts.length === 0) return undefined;
  const isSetApart = records[index].line > records[index - 1].line + 1;
  // One line of words above another may as well be the header above its units.
  const areFacts = facts.length > 1 || facts[0].cells.some((cell) => kindOf(cell) !== "text");
  return { index, isSure: isSetApart || facts.every(hasKey) || (areFacts && typed.length + closed.length === width) };
}
