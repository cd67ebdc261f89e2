import { rollup } from "d3-array";
import type { ReadNote } from "../../protocol/remedy";

/** Unique names, none of them blank. */
export function nameColumns(header: string[], notes: ReadNote[]): string[] {
  const written = header.map((name) => name.replace(/\s*[\r\n]\s*/g, " ").normalize());
  const reserved = new Set(written);
  const copies = new Map<string, number>();
  return written.map((given, index) => {
    const base = given || `column ${index + 1}`;
    let copy = (copies.get(base) ?? Number(!given && reserved.has(base))) + 1;
    while (copy > 1 && reserved.has(`${base} (${copy})`)) copy++;
    copies.set(base, copy);
    if (copy === 1) return base;
    const name = `${base} (${copy})`;
    const message = `Column ${index + 1} repeats the name "${base}", so it is called "${name}".`;
    notes.push({ kind: "renamed", column: name, message });
    return name;
  });
}

/**
 * One header from two rows. An upper name spans its repeats and the blank cells to its right, and the lower row names those parts.
 * @param hasNamesBelow Whether the lower row would serve as the header, but for its blanks and repeats.
 */
export function joinHeadings(upper: string[], lower: string[], hasNamesBelow: boolean): string[] {
  const [upperCounts, counts] = [upper, lower].map((names) =>
    rollup(
      names,
      (same) => same.length,
      (name) => name,
    ),
  );
  const isSpanned = (column: number): boolean =>
    !upper[column] || (!upper[column + 1] && Boolean(lower[column + 1])) || upperCounts.get(upper[column])! > 1;
  const repeats = (column: number): boolean => Boolean(lower[column]) && counts.get(lower[column])! > 1;
  // A survey has the same word below every simple question, and its parts mean nothing without their question.
  const areQuestions = !hasNamesBelow || lower.some((_, column) => repeats(column) && !isSpanned(column));
  let group = "";
  return Array.from({ length: Math.max(upper.length, lower.length) }, (_, column) => {
    const [name = "", part = ""] = [upper[column], lower[column]];
    group = name || group;
    if (part === "" || (areQuestions && !isSpanned(column))) return name;
    const needsGroup = group !== "" && (areQuestions || repeats(column) || group.endsWith("?"));
    return needsGroup ? `${group}${/[?:]$/.test(group) ? "" : ":"} ${part}` : part;
  });
}
