import { greatest, sum } from "d3-array";
import type { ReadOptions } from "../../../model/read-options";
import type { TextCounts } from "../tally";
import { isFlagLetter, splitAttached, usualSpelling } from "./attachments";
import { matchParsers, parsersFor, type CellParser, type Notation, type ParserMatch } from "./cell-parsers";
import { DurationParser } from "./durations";
import type { MissingRules } from "./missing";
import { isWordUnit } from "./numbers";
import type { ParseHints } from "./parse-hints";

/** A column with no more levels than this serves well as categories, whatever they look like. */
export const FEW_LEVELS = 6;

const MOST_FLAGS = 5;
const TEXTS_GLANCED = 100;
const TEXTS_SURVEYED = 1000;

interface RichMatch {
  notation: Notation;
  match: ParserMatch;
}

/** Tries the rarer spellings on a column that the plain parsers do not read whole. */
export function matchRichNotation(
  tally: TextCounts,
  options: ReadOptions,
  plain: Notation,
  missing: MissingRules,
): RichMatch | undefined {
  const { texts, counts } = tally;
  const trialsOn = (some: TextCounts): Generator<RichMatch> => believedMatches(some, options, plain, missing);
  // A glance spares a column of names or addresses a trial of them all.
  const glance = { texts: texts.slice(0, TEXTS_GLANCED), counts: counts.slice(0, TEXTS_GLANCED).fill(1) };
  if (texts.length > TEXTS_GLANCED && trialsOn(glance).next().done) return undefined;
  for (const found of trialsOn(tally)) if (plain.type || found.match.isTyped) return found;
  return undefined;
}

function* believedMatches(
  tally: TextCounts,
  options: ReadOptions,
  plain: Notation,
  missing: MissingRules,
): Generator<RichMatch> {
  const survey = surveyUnits(tally);
  const lenient = { ...plain, isRich: true, unit: survey.commonest };
  const strict = { ...lenient, unit: survey.isUsual ? survey.commonest : undefined, refusesOtherUnits: true };
  // Where the units do not agree, the cells may still be durations, or a few may be mistyped.
  const trials: [Notation, CellParser[]][] = [
    [lenient, parsersFor(options, lenient)],
    [lenient, plain.type ? [] : [new DurationParser()]],
    [strict, parsersFor(options, strict)],
  ];
  for (const [notation, parsers] of trials) {
    const match = matchParsers(tally, parsers, missing);
    if (match.best.length === 0) continue;
    const { name, hints } = match.best[0];
    const isClock = name === "duration" && hints.attached?.includes(":");
    const isVaried = hints.attached === undefined || tally.texts.length > FEW_LEVELS || isClock;
    if (plain.type || (isVaried && areWordsBelieved(hints, survey))) yield { notation, match };
  }
}

/** Words beside numbers must be one unit that most cells have, or a few flags. Otherwise they are codes: 3A and 3B. */
function areWordsBelieved(hints: ParseHints, { isUsual, mayBeCodes }: UnitSurvey): boolean {
  const { units, hasUnitless } = hints;
  if (![...units.keys()].some(isWordUnit)) return true;
  if (areFlags(hints)) return !mayBeCodes && units.size <= MOST_FLAGS;
  return units.size === 1 && (!hasUnitless || isUsual);
}

/** Whether the letters beside some of a column's numbers are remarks, and no unit. */
export function areFlags({ units, hasUnitless }: ParseHints): boolean {
  return hasUnitless && units.size > 0 && [...units.keys()].every(isFlagLetter);
}

interface UnitSurvey {
  commonest?: string;
  /** Whether most numbers have a unit. */
  isUsual: boolean;
  /** Whether some letter stands right after a whole number. */
  mayBeCodes: boolean;
}

function surveyUnits({ texts, counts }: TextCounts): UnitSurvey {
  const rows = new Map<string, number>();
  let [bare, mayBeCodes] = [0, false];
  // The commonest texts come early, so the first ones stand for the rest.
  texts.slice(0, TEXTS_SURVEYED).forEach((cell, number) => {
    const text = cell.trim();
    const parts = splitAttached(usualSpelling(text) ?? text);
    if (parts?.unit !== undefined) rows.set(parts.unit, (rows.get(parts.unit) ?? 0) + counts[number]);
    else if (parts) bare += counts[number];
    mayBeCodes ||= /^\d+\p{L}$/u.test(text);
  });
  const commonest = greatest([...rows.keys()].sort(), (unit) => rows.get(unit));
  return { commonest, isUsual: sum(rows.values()) > bare, mayBeCodes };
}
