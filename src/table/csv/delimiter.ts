import { greatest, sort, sum } from "d3-array";
import type { QuoteStyle } from "../../model/read-options";
import type { ReadNote } from "../../protocol/remedy";
import { kindOf } from "../columns/cells/cell-kind";
import { commonest, type HeadRecord } from "../layout/body";
import { isFilled } from "../rows";
import { RecordSplitter } from "./records";

/** In order of preference. Commas come last because they are the likeliest to be inside cells. */
const DELIMITERS = ["\t", ";", "|", ","];
/** Stands in for the delimiter of a file with one column. */
export const NO_DELIMITER = "\x1f";

/** Scores run from 0 to 2, so this allows for a few ragged rows. */
const CLOSE_SCORES = 0.1;

/** A file's first records under one delimiter. */
interface Candidate {
  delimiter: string;
  records: CsvRecord[];
  score: number;
}

/** The first lines of a file. */
export interface Head {
  text: string;
  /** Whether the file ends here too. */
  whole: boolean;
  quotes?: QuoteStyle;
}

interface CsvRecord extends HeadRecord {
  misquoted: boolean;
}

/** The records from a line on, trimmed, without the blank ones. */
export function headRecords({ text, whole, quotes }: Head, delimiter: string, firstLine: number): CsvRecord[] {
  const splitter = new RecordSplitter(delimiter, firstLine, 1, quotes);
  return [splitter.push(text), ...(whole ? [splitter.end()] : [])]
    .flatMap(({ records, lines, misquoted }) =>
      records.map((cells, index) => ({
        cells: cells.map((cell) => cell.trim()),
        line: lines[index],
        misquoted: misquoted.has(index),
      })),
    )
    .filter(({ cells }) => cells.some(isFilled));
}

/** The delimiter that splits the most records into the same number of cells. PapaParse's guess trips on titles. */
export function findDelimiter(head: Head, firstLine: number, notes: ReadNote[]): string {
  const candidates = DELIMITERS.filter((delimiter) => head.text.includes(delimiter)).map((delimiter): Candidate => {
    const all = headRecords(head, delimiter, firstLine);
    const records = all.filter(({ cells }) => cells.length > 1 || !cells[0].startsWith("#"));
    return { delimiter, records, score: regularity(records, delimiter) };
  });
  const best = greatest(candidates, ({ score }) => score);
  if (!best?.score) return NO_DELIMITER;
  const tied = candidates.filter(
    (candidate) => candidate === best || (candidate.score > best.score - CLOSE_SCORES && isEven(candidate, best)),
  );
  // Tabs are hardly ever inside cells.
  if (tied.length === 1 || best.delimiter === "\t") return best.delimiter;

  const [chosen, other] = sort(tied, (candidate) => countLeftovers(candidate, tied));
  if (countLeftovers(chosen, tied) > 0) {
    const message = `Both "${chosen.delimiter}" and "${other.delimiter}" could separate the cells, and "${chosen.delimiter}" was used. If that is wrong, set the delimiter to "${other.delimiter}".`;
    notes.push({ kind: "ambiguous-delimiter", message, remedy: { delimiter: other.delimiter } });
  }
  return chosen.delimiter;
}

/** Whether no quote is out of place, and the first record has the usual number of cells, as a header would. */
function isEven({ records }: Candidate, best: Candidate): boolean {
  const width = commonest(records.map(({ cells }) => cells.length));
  return (
    records.length >= best.records.length &&
    records[0].cells.length === width &&
    !records.some(({ misquoted }) => misquoted)
  );
}

/** How many other delimiters stay inside cells, other than in a number or date, or before a space as in prose. */
function countLeftovers({ delimiter, records }: Candidate, candidates: Candidate[]): number {
  const others = new RegExp(
    `[${candidates
      .map((candidate) => candidate.delimiter)
      .join("")
      .replace(delimiter, "")}](?! )`,
    "g",
  );
  return sum(records, ({ cells }) =>
    sum(cells, (cell) => {
      const count = cell.match(others)?.length ?? 0;
      return count > 0 && kindOf(cell) === "text" ? count : 0;
    }),
  );
}

function regularity(records: CsvRecord[], delimiter: string): number {
  const split = records.filter(({ cells }) => cells.length > 1);
  if (split.length === 0) return 0;
  if (split[0] !== records[0]) {
    // The first line is a title, or else the header of a single column whose cells hold this character.
    const below = records.length - records.indexOf(split[0]);
    if (split.length < 2 || split.length < 0.7 * below) return 0;
    if (split.every(({ cells }) => kindOf(cells.join(delimiter)) !== "text")) return 0;
  }
  const width = commonest(split.map(({ cells }) => cells.length));
  const regular = split.filter(({ cells, misquoted }) => cells.length === width && !misquoted);
  return (regular.length + split.length) / records.length;
}
