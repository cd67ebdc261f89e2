import type { ValueFormat } from "../../../model/column";

/** What a parser has noticed in the cells that it read. */
export interface ParseHints {
  units: Map<string, ValueFormat>;
  /** Whether there was a plain number other than zero, with no unit. */
  hasUnitless: boolean;
  /** The first date whose century is in doubt. */
  ambiguousCentury?: string;
  /** The first cell that was more than a number: one with a unit, a bound or a flag, or a duration. */
  attached?: string;
  /** Whether some duration was more than two numbers around a colon. */
  hasHours: boolean;
}

export function noHints(): ParseHints {
  return { units: new Map(), hasUnitless: false, ambiguousCentury: undefined, attached: undefined, hasHours: false };
}

export function mergeHints(hints: ParseHints, later: ParseHints): void {
  for (const [unit, format] of later.units) if (!hints.units.has(unit)) hints.units.set(unit, format);
  hints.hasUnitless ||= later.hasUnitless;
  hints.attached ??= later.attached;
  hints.hasHours ||= later.hasHours;
  hints.ambiguousCentury ??= later.ambiguousCentury;
}
