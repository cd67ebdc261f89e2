import type { ScoringOptions } from "../model/saved/reading";
import type { Remedy } from "../protocol/errors";

/** One way to read a second file again, as a button offers it. */
export interface RemedyChoice {
  label: string;
  options: ScoringOptions;
}

const CHOICES: RemedyChoice[] = [
  { label: "0.95 is 95%", options: { percent: "fraction" } },
  { label: "95 is 95%", options: { percent: "points" } },
  { label: "Read the day first", options: { dateOrder: "dmy" } },
  { label: "Read the month first", options: { dateOrder: "mdy" } },
  { label: "Read the year first", options: { dateOrder: "ymd" } },
  { label: "Read decimal points", options: { decimal: "point" } },
  { label: "Read decimal commas", options: { decimal: "comma" } },
  { label: "It has the transformed columns", options: { transformed: true } },
  { label: "Go on anyway", options: { force: true } },
  { label: "Write cells as they are", options: { verbatim: true } },
];

/** The buttons for a remedy to a second file: its own value or, where the user must choose, every one. */
export function choicesFor(remedy: Remedy = {}): RemedyChoice[] {
  return CHOICES.filter(({ options }) =>
    Object.entries(options).every(([name, value]) => [null, value].includes(remedy[name as keyof Remedy])),
  );
}
