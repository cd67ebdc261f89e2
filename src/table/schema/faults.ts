import type { Input } from "../../model/saved/portable-tree";
import { ReadError } from "../../protocol/remedy";
import { formatCount } from "../../wording/format";
import { listLevels } from "../../wording/tree";
import { quoted } from "../columns/category-column";

const LEVELS_NAMED = 4;
/** Fewer cells than this do not show that a column was respelt: one new customer may have a new plan. */
const ENOUGH_CELLS = 5;

/** Whether `count` odd cells are most of a column's filled ones, and enough to judge it by. */
export function isMost(count: number, filled: number): boolean {
  return count >= ENOUGH_CELLS && count > filled / 2;
}

export function mostlyUnreadable({ name, type }: Input, count: number, filled: number, example: string): ReadError {
  return new ReadError(
    `Most of "${name}" is not ${type}s: ${formatCount(count)} of ${formatCount(filled)} filled cells, such as ` +
      `${quoted(example.trim())}. Correct them, or go on with those cells as missing.`,
    { force: true },
  );
}

export function mostlyUnseen({ name, levels }: Input, count: number, filled: number, example: string): ReadError {
  return new ReadError(
    `Most of "${name}" is categories that the tree never met: ${formatCount(count)} of ${formatCount(filled)} filled ` +
      `cells, such as ${quoted(example)}. Spell them as at the fit (${listLevels(levels.map(quoted), LEVELS_NAMED)}), ` +
      "or go on and send them down each split's largest branch.",
    { force: true },
  );
}
