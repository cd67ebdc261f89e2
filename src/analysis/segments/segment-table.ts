import { formatCount, formatEstimate, oneLine } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import type { Job } from "../../runtime/job";
import type { Estimate } from "../../protocol/segments";
import type { Tree } from "../../model/tree";
import { csvRecord, withoutFormula } from "../../table/csv/write-csv";
import { streamInSlices, type Steps } from "../../runtime/steps";
import { wordSegment, type SortedSegments } from "./list-segments";
import { UTF8_MARK } from "./segment-csv";

const MOST_COPIED = 10_000;
const SEGMENTS_BETWEEN_PAUSES = 200;
/** Enough for any use, and few enough to hide the rounding of sums. */
const DIGITS = 12;

export function* segmentsAsText(segments: SortedSegments, tree: Tree): Steps<string> {
  if (tree.leaves > MOST_COPIED)
    throw new InputError(`At most ${formatCount(MOST_COPIED)} segments can be copied. Save the table instead.`);
  let text = "";
  for (const { records } of batchesOf(segments, tree)) {
    for (const cells of records) text += `${cells.map(pastedCell).join("\t")}\n`;
    yield;
  }
  return text;
}

/** A spreadsheet takes a leading quote for the start of a quoted cell, and would find a formula behind it. */
function pastedCell(cell: string): string {
  const text = withoutFormula(oneLine(cell));
  return text.startsWith('"') ? `"${text.replaceAll('"', '""')}"` : text;
}

export async function* segmentsAsCsv(segments: SortedSegments, tree: Tree, job?: Job): AsyncGenerator<string> {
  yield UTF8_MARK;
  for await (const { records } of streamInSlices(batchesOf(segments, tree), "Saving", job))
    yield records.map((cells) => `${csvRecord(cells)}\n`).join("");
}

/** The headings, then a record for each leaf. Each heading says which rows its figure comes from. */
function* batchesOf(
  { className, overall, leaves }: SortedSegments,
  tree: Tree,
): Generator<{ records: string[][]; done: number }> {
  const { target, targetFormat } = tree;
  const measure = className === undefined ? `mean of ${target}` : `rate of ${target} = ${className}`;
  const figures = ["rows", "share", measure, "95% low", "95% high", "lift"];
  const sides = overall.test ? ["training", "test"] : ["training"];
  const headings = sides.flatMap((side) => figures.map((figure) => `${side} ${figure}`));
  yield {
    records: [["leaf", "rule", ...headings, "new rows estimate", "new rows 95% low", "new rows 95% high"]],
    done: 0,
  };

  const plain = (figure?: number): string => (figure === undefined ? "" : String(Number(figure.toPrecision(DIGITS))));
  const isDate = className === undefined && targetFormat?.calendar;
  const word = (value?: number): string =>
    isDate && value !== undefined ? formatEstimate(value, targetFormat) : plain(value);
  const cellsOf = ({ rows, share, value, interval, lift }: Estimate): string[] => [
    String(rows),
    plain(share),
    ...[value, interval?.[0], interval?.[1]].map(word),
    plain(lift),
  ];
  for (let start = 0; start < leaves.length; start += SEGMENTS_BETWEEN_PAUSES) {
    const records = leaves
      .slice(start, start + SEGMENTS_BETWEEN_PAUSES)
      .map(({ id, training, test, forecast }) => [
        String(id),
        wordSegment(tree, id),
        ...cellsOf(training),
        ...(test ? cellsOf(test) : []),
        ...[forecast?.value, forecast?.interval[0], forecast?.interval[1]].map(word),
      ]);
    yield { records, done: start / leaves.length };
  }
}
