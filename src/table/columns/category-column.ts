import { countOf } from "../../wording/format";
import type { RowUnit } from "../../protocol/data-profile";
import type { ReadNote } from "../../protocol/remedy";
import type { Remedy } from "../../protocol/errors";
import { trimmed, type TextBuilder } from "./builders";
import { mergeBooleans } from "./booleans";
import { orderLevels } from "./category-order";
import { FEW_LEVELS } from "./cells/rich-notation";
import { resemblanceOf, type Resemblance } from "./resemblance";
import type { ColumnPlan } from "./column-plan";
import { caseVariants, lookalikes, whichAreWords } from "./letter-case";
import type { MissingRules } from "./cells/missing";
import { eachInBlocks, type Steps } from "../../runtime/steps";
import { sortByText } from "./sort-texts";
import { MISSING_CODE, type CategoryColumn } from "../table";

/** What turning a builder into a column needs from the whole table, and where its notes go. */
export interface ColumnContext {
  rows: number;
  lineOf(row: number): number;
  unit: RowUnit;
  missing: MissingRules;
  /** Gains the spellings that were read as missing. */
  missingSeen: Set<string>;
  notes: ReadNote[];
}

export function* categoryColumn(plan: ColumnPlan, builder: TextBuilder, context: ColumnContext): Steps<CategoryColumn> {
  const { name, match } = plan;
  const { texts, counts } = builder.tally;
  const cleaned: string[] = [];
  yield* eachInBlocks(texts.length, (number) => cleaned.push(clean(texts[number])));
  const present: number[] = [];
  yield* eachInBlocks(texts.length, (number) => {
    if (context.missing.isMissingLevel(cleaned[number], cleaned)) context.missingSeen.add(cleaned[number]);
    else present.push(number);
  });
  const note = (kind: string, message: string, remedy?: Remedy): number =>
    context.notes.push({ kind, column: name, message, ...(remedy && { remedy }) });
  const truths = plan.isLiteral ? undefined : mergeBooleans(cleaned, counts, present);
  if (truths) {
    const message = `In "${name}", words for true and false are two categories, so that ${truths.slice(0, 4).map(quoted).join(" = ")}. To keep them apart, read cells literally.`;
    note("booleans", message, { literal: ["cells"] });
  }
  const { merged, kept } = yield* mergeLetterCase(cleaned, counts, present);
  if (merged)
    note("letter-case", `In "${name}", spellings that differ only by letter case are one category: ${merged}.`);
  if (kept)
    note(
      "case-kept",
      `In "${name}", spellings that look like codes stay apart though only their letter case differs: ${kept}. If they mean the same, spell them alike.`,
    );

  const sorted = yield* sortByText(present, cleaned);
  let levels: string[] = [];
  const codeOf = new Int32Array(texts.length).fill(MISSING_CODE);
  yield* eachInBlocks(sorted.length, (at) => {
    if (levels.at(-1) !== cleaned[sorted[at]]) levels.push(cleaned[sorted[at]]);
    codeOf[sorted[at]] = levels.length - 1;
  });
  const given = plan.asked?.order?.map(clean).filter((level) => !context.missing.isMissingLevel(level, levels));
  const ordering = given && orderLevels(name, levels, given);
  if (ordering) {
    const [sortedLevels, { order, unlisted }] = [levels, ordering];
    const met = new Set(levels);
    levels = order.filter((level) => met.has(level));
    const places = new Map(levels.map((level, code) => [level, code]));
    codeOf.forEach((code, number) => (codeOf[number] = places.get(sortedLevels[code]) ?? MISSING_CODE));
    if (unlisted.length > 0) {
      const more = unlisted.length > 3 ? ` and ${countOf(unlisted.length - 3, "other")}` : "";
      const found = unlisted.slice(0, 3).map(quoted).join(", ") + more;
      note("unordered", `The order of "${name}" has no place for ${found}, so such cells are read as missing.`);
    }
  }
  const codes = trimmed(builder.codes, context.rows);
  let missing = 0;
  for (let row = 0; row < codes.length; row++) {
    codes[row] = codeOf[codes[row]];
    if (codes[row] === MISSING_CODE) missing++;
  }

  const alike = lookalikes(levels);
  if (alike)
    note(
      "lookalike",
      `In "${name}", ${alike.map(quoted).join(" and ")} are different categories. If they mean the same, spell them alike.`,
    );
  if (levels.includes("NA") && context.missing.isMissingValue("NA")) {
    note(
      "na-category",
      `In "${name}", NA stands among similar codes, so it is a category. If it means missing, list it as a missing value.`,
      { missing: ["NA"] },
    );
  }
  if (match?.invalidExample !== undefined && levels.length > FEW_LEVELS) {
    const { type } = match.best[0];
    const line = context.lineOf(codes.indexOf(levels.indexOf(clean(match.invalidExample))));
    note(
      "mixed",
      `"${name}" is read as categories: it has mostly ${type}s, but too many cells such as ${quoted(match.invalidExample)}` +
        `${line ? ` (${context.unit} ${line})` : ""}. To read those as missing, set its type to ${type}.`,
      { types: [{ column: name, type }] },
    );
  }
  const resembles = plan.askedType || plan.isLiteral ? undefined : resemblanceOf(levels);
  // With few levels for its rows, the column serves as categories.
  if (resembles && match?.invalidExample === undefined && levels.length > (context.rows - missing) / 2)
    note("unread", ...wordResemblance(name, resembles, levels));
  const facts = { ...(merged && { foldsCase: true as const }), ...(resembles && { resembles }), ...ordering };
  return { type: "category", name, levels, codes, missing, ...facts };
}

function wordResemblance(column: string, resembles: Resemblance, levels: string[]): [string, Remedy] {
  const examples = [levels[0], levels.at(-1)!].map(quoted).join(" and ");
  const found = `"${column}" looks like ${resembles}, such as ${examples}, but`;
  return resembles === "dates"
    ? [
        `${found} their spelling is not known. To read them, give it a date pattern such as dd.MM.yyyy HH'h'mm.`,
        { types: null },
      ]
    : [
        `${found} they are not single numbers in one unit. To compare their first numbers as written, set its type to number.`,
        { types: [{ column, type: "number" }] },
      ];
}

/** A cell, cut short, for a message. */
export function quoted(text: string): string {
  return JSON.stringify(text.length > 40 ? `${text.slice(0, 40)}…` : text);
}

/** Padding from fixed-width exports, and zero-width spaces from web pages. */
const INVISIBLE = /[\0\u200b]/g;
const NEEDS_CLEANING = /^[ =]|[^ -~]| $/;

export function clean(cell: string): string {
  if (!NEEDS_CLEANING.test(cell)) return cell;
  const text = cell.replace(INVISIBLE, "").replaceAll("\u00a0", " ").trim();
  // ="007" is how spreadsheets are made to keep leading zeros.
  return (text.startsWith('="') && /^="[^"]*"$/.test(text) ? text.slice(2, -1) : text).normalize();
}

/** Respells variants such as yes and YES as the commonest of them. Describes the groups merged and kept apart. */
function* mergeLetterCase(
  texts: string[],
  counts: number[],
  present: number[],
): Steps<{ merged?: string; kept?: string }> {
  const levels = present.map((number) => texts[number]);
  const groups = (yield* caseVariants(levels))
    .map((positions) => {
      const rows = new Map<string, number>();
      for (const at of positions) rows.set(levels[at], (rows.get(levels[at]) ?? 0) + counts[present[at]]);
      return { positions, spellings: [...rows.keys()].sort().sort((a, b) => rows.get(b)! - rows.get(a)!) };
    })
    .filter(({ spellings }) => spellings.length > 1);
  if (groups.length === 0) return {};
  const areMerged = whichAreWords(
    groups.map(({ spellings }) => spellings),
    levels,
  );
  const [merged, kept] = [true, false].map((wanted) => groups.filter((_, index) => areMerged[index] === wanted));
  for (const { positions, spellings } of merged) for (const at of positions) texts[present[at]] = spellings[0];
  return { merged: describeGroups(merged, " = "), kept: describeGroups(kept, " and ") };
}

function describeGroups(groups: { spellings: string[] }[], link: string): string | undefined {
  const more = groups.length > 1 ? `, and ${countOf(groups.length - 1, "more such group")}` : "";
  return groups[0] && groups[0].spellings.slice(0, 4).map(quoted).join(link) + more;
}
