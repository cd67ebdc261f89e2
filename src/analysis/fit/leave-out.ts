import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { TreeColumn } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import type { Column, Table } from "../../table/table";
import type { TrainingSet } from "../../tree/training-set";
import { formatCount } from "../../wording/format";
import { findColumn } from "../column-names";
import { namingOf } from "../traps/group-names";
import { findLeaks } from "../traps/leaks";
import { noiseColumns } from "../traps/noise-columns";
import { findStandIns } from "../traps/stand-ins";
import type { Holdout } from "../validation/holdout";
import { columnsWith, varies, type Roles } from "./feature-roles";

/** Changes the roles of the columns that would mislead a validated tree, and returns a note for each. */
export function* leaveOutTraps(
  table: Table,
  recipe: Recipe,
  all: TrainingSet,
  holdout: Holdout,
  roles: Roles,
): Steps<Note[]> {
  // A saved tree's columns have been through these checks.
  if (recipe.automatic?.features) return [];
  const notes: Note[] = [];
  const asked = (recipe.features ?? recipe.include ?? []).map((name) => findColumn(table, name));
  const set = (rows = all.rows): TrainingSet => ({ ...all, rows, features: columnsWith(roles, "feature") });
  const candidates = (): Column[] => set().features.filter((column) => !asked.includes(column));
  const leaveOut = <Found extends Column>(
    found: Found[],
    role: TreeColumn["role"],
    why: (column: Found) => string,
  ): void => {
    if (found.length === 0 || !set().features.some((column) => !found.includes(column as Found) && varies(column)))
      return;
    for (const column of found) {
      roles.set(column, role);
      notes.push({ kind: role, column: column.name, message: `Left out ${column.name} as ${why(column)}.` });
    }
  };

  if (holdout.scheme !== "random") {
    const what = holdout.groups ? "the groups" : "stretches of time";
    leaveOut(yield* findStandIns(set(), candidates(), holdout), "stand-in", (column) =>
      holdout.groups && column === holdout.column && (column.type === "category" || namingOf(column))
        ? "the name of a group: new groups will have other values"
        : `a stand-in: it tells ${what} apart, but does not help with new ones`,
    );
  }
  const noise = yield* noiseColumns(set(holdout.repeats?.originals), candidates(), recipe.seed ?? 0);
  leaveOut(
    noise,
    "noise",
    ({ levels }) => `noise: its ${formatCount(levels.length)} categories fit shuffled targets as well as the real ones`,
  );
  const leaks = yield* findLeaks(set(), candidates(), findColumn(table, recipe.target).name);
  leaveOut([...leaks.keys()], "leak", (column) => `a leak: ${leaks.get(column)}`);
  return notes;
}
