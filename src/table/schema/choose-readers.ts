import type { ColumnType } from "../../model/column";
import type { ReadOptions } from "../../model/read-options";
import type { ScoringOptions } from "../../model/saved/reading";
import { ReadError, type ReadNote } from "../../protocol/remedy";
import type { Input } from "../../model/saved/portable-tree";
import { ambiguityNote, byLikelihood, type FileHints } from "../columns/ambiguity";
import { ValueBuilder } from "../columns/builders";
import { quoted } from "../columns/category-column";
import type { CellParser } from "../columns/cells/cell-parsers";
import { categoryReader, parsersOf, valueReader, type CellReader } from "../columns/cells/cell-reader";

/** A file's first cells, from which its decimal marks and date orders are judged. */
export interface CellSample {
  /** Each has a cell for every input. */
  rows: string[][];
  delimiter: string;
  /** Whether the file has semicolons between cells and the first had not, or the reverse. */
  isOtherLocale: boolean;
  /** As in `TableFile`, for each input. */
  storedTypes?: (ColumnType | undefined)[];
}

const PARSER_WORDS: Record<CellParser["name"], string> = {
  point: "decimal points",
  comma: "decimal commas",
  dmy: "the day first",
  mdy: "the month first",
  ymd: "the year first",
  time: "times of day",
  duration: "durations",
  pattern: "a date pattern",
};

/**
 * A reader for each input. It keeps the learned type, and the decimal mark or date order unless the cells rule it out.
 * Throws `ReadError` for dates whose order neither file settles.
 */
export function chooseReaders(
  inputs: Input[],
  { rows, delimiter, isOtherLocale, storedTypes }: CellSample,
  options: ScoringOptions,
  notes: ReadNote[],
): CellReader[] {
  const fitting = inputs.map((input, index) => {
    const best = bestFitting(input, options, rows, index);
    // In a file from another locale, 1.200 in a column of whole numbers is 1200.
    const keepWhole = (parser: CellParser): boolean => !rows.some((row) => Math.abs(parser.parse(row[index]) % 1) > 0);
    return input.whole && isOtherLocale && best.some(keepWhole) ? best.filter(keepWhole) : best;
  });
  const proven = new Set(fitting.flatMap((best) => (best.length === 1 ? best[0].name : [])));
  const context: FileHints = { delimiter, proven };
  // If one column needs another parser, the locale has changed, so the others of its type are judged afresh.
  const changed = inputs.filter(({ spelling }, at) => spelling && !fitting[at].some(({ name }) => name === spelling));

  return inputs.map((input, index) => {
    if (input.type === "category") return categoryReader(input);
    if (input.type === "number" && storedTypes?.[index] === "number")
      return valueReader(input, parsersOf({ ...input, spelling: "point" })[0], options);
    const best = fitting[index];
    const isInDoubt = (input.type === "number" && isOtherLocale) || changed.some(({ type }) => type === input.type);
    if (best[0].name === input.spelling && !isInDoubt) return valueReader(input, best[0], options);

    const example = rows.find((row) => /\d\D+\d/.test(row[index]))?.[index];
    const [parser, ...alternatives] = byLikelihood(best, context, example);
    const trial = new ValueBuilder(parser, alternatives);
    trial.reserve(rows.length);
    trial.add(rows, index, 0);
    const hasWholeNumbers = rows.some((row) => /^-?[1-9]\d*$/.test(row[index]));
    const note =
      ambiguityNote({ name: input.name, hasWholeNumbers }, trial, context) ?? changeNote(input, trial, options);
    if (note?.kind === "ambiguous-date" && note.remedy && !input.spelling && !options.force) {
      const example = quoted(trial.alternatives.find(({ conflict }) => conflict)!.conflict!);
      const message = `Dates in "${input.name}" such as ${example} could have the day or the month first. Say which.`;
      throw new ReadError(message, { dateOrder: null });
    }
    if (note) notes.push(note);
    return valueReader(input, parser, options);
  });
}

/** The parsers that read the most cells, the learned one first. */
function bestFitting(input: Input, options: ReadOptions, rows: string[][], index: number): CellParser[] {
  if (input.type === "category") return [];
  const given = givenSpelling(input, options);
  if (given) return parsersOf({ ...input, spelling: given }).slice(0, 1);
  const parsers = parsersOf(input);
  let fewest = Infinity;
  const misses = parsers.map((parser) => {
    let count = 0;
    for (let row = 0; row < rows.length && count <= fewest; row++)
      if (Number.isNaN(parser.parse(rows[row][index]))) count++;
    fewest = Math.min(fewest, count);
    return count;
  });
  return parsers.filter((_, at) => misses[at] === fewest);
}

function givenSpelling({ type }: Input, { decimal, dateOrder }: ReadOptions): Input["spelling"] {
  return type === "number" ? decimal : dateOrder;
}

function changeNote(input: Input, { parser, alternatives }: ValueBuilder, options: ReadOptions): ReadNote | undefined {
  const { name: column, spelling: learned } = input;
  const readsAlike = alternatives.some((alternative) => alternative.parser.name === learned && !alternative.conflict);
  if (!learned || learned === parser.name || readsAlike || givenSpelling(input, options)) return undefined;
  return {
    kind: "other-spelling",
    column,
    message:
      `"${column}" had ${PARSER_WORDS[learned]} when the tree was fitted, but was read with ` +
      `${PARSER_WORDS[parser.name]} here, which suits its cells. If that is wrong, set it back.`,
    remedy: learned === "point" || learned === "comma" ? { decimal: learned } : { dateOrder: learned },
  };
}
