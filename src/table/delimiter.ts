import { kindOf } from "./cell-kind";
import { isFilled, RecordSplitter } from "./records";

/** In order of preference. Commas come last because they are the likeliest to be inside cells. */
const DELIMITERS = ["\t", ";", "|", ","];
/** Stands in for the delimiter of a file with one column. */
export const NO_DELIMITER = "\x1f";

/** The first lines of a file. */
export interface Head {
  text: string;
  /** Whether the file ends here too. */
  whole: boolean;
}

export interface HeadRecord {
  cells: string[];
  line: number;
  misquoted: boolean;
}

/** The records from a line on, trimmed, without the blank ones. */
export function headRecords({ text, whole }: Head, delimiter: string, firstLine: number): HeadRecord[] {
  const splitter = new RecordSplitter(delimiter, firstLine);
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

/** The delimiter that cuts the most records into the same number of cells. PapaParse's guess trips on titles. */
export function findDelimiter(head: Head, firstLine: number): string {
  let best = { delimiter: NO_DELIMITER, score: 0 };
  for (const delimiter of DELIMITERS.filter((candidate) => head.text.includes(candidate))) {
    const score = regularity(headRecords(head, delimiter, firstLine), delimiter);
    if (score > best.score) best = { delimiter, score };
  }
  return best.delimiter;
}

function regularity(all: HeadRecord[], delimiter: string): number {
  const records = all.filter(({ cells }) => cells.length > 1 || !cells[0].startsWith("#"));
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

/** Of equally common numbers, the first to reach that count. */
export function commonest(numbers: number[]): number {
  const counts = new Map<number, number>();
  let best = numbers[0];
  for (const number of numbers) {
    counts.set(number, (counts.get(number) ?? 0) + 1);
    if (counts.get(number)! > counts.get(best)!) best = number;
  }
  return best;
}
