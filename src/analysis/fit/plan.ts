import { countOf, formatCount } from "../../wording/format";
import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import type { Column, Table } from "../../table/table";
import { binByQuantile } from "../../tree/search/max-bins";
import type { Criterion } from "../../tree/criteria/criterion";
import type { GrowOptions } from "../../tree/grow/grow";
import type { Steps } from "../../runtime/steps";
import type { TrainingSet } from "../../tree/training-set";
import { findColumn } from "../column-names";
import { assignRoles, columnsWith, type Roles } from "./feature-roles";
import { identifierReason } from "../traps/identifiers";
import { noiseColumns } from "../traps/noise-columns";
import { findRepeats, type Repeats } from "../traps/repeats";
import { planTarget, type TargetPlan } from "./target-plan";
import { FEWEST_VALIDATED_ROWS } from "../validation/folds";

/** A split that explains less than this share of the root's impurity is never worth a leaf of a validated tree. */
const LEAST_IMPURITY_SHARE = 1e-5;

/** A recipe checked against a table, with every default filled in. */
export interface Plan extends TargetPlan {
  table: Table;
  roles: Roles;
  set: TrainingSet;
  options: GrowOptions;
  /** Whether the tree's size and score come from held-out rows. */
  validates: boolean;
  /** Found only in a fit that validates. */
  repeats?: Repeats;
  notes: Note[];
}

export function* planFit(table: Table, recipe: Recipe): Steps<Plan> {
  const notes = [...table.notes];
  const { rows, outcome, weights, weightColumn, criterion, notes: targetNotes, ...aim } = planTarget(table, recipe);
  const { target, exposure } = aim;
  const options = { ...growOptions(recipe, criterion), pool: table.pool };
  const roles = assignRoles(table, recipe, target, { weight: weightColumn, exposure }, notes);
  notes.push(...targetNotes);
  const exact: TrainingSet = { features: columnsWith(roles, "feature"), rows, outcome, weights };
  const validates = recipe.prune !== "none" && rows.length >= FEWEST_VALIDATED_ROWS;
  const repeats = validates ? yield* noteRepeats(table, target, exact, notes) : undefined;
  if (validates) {
    options.leastImpurityShare = LEAST_IMPURITY_SHARE;
    yield* leaveOutNoise(table, recipe, { ...exact, rows: repeats?.originals ?? rows }, roles, notes);
    exact.features = columnsWith(roles, "feature");
  }
  const set = recipe.maxBins === undefined ? exact : yield* binByQuantile(exact, recipe.maxBins);
  return { ...aim, table, roles, set, options, validates, repeats, notes };
}

/** The recipe's choice of columns plays no part, so that compared trees share their folds. */
function* noteRepeats(table: Table, target: Column, set: TrainingSet, notes: Note[]): Steps<Repeats | undefined> {
  const describing = table.columns.filter((column) => column !== target && !identifierReason(column, table));
  const repeats = yield* findRepeats(set, describing);
  if (!repeats) return undefined;
  const copy = set.rows.find((row) => repeats.originalOf[row] !== row)!;
  const [line, originalLine] = [copy, repeats.originalOf[copy]].map((row) => table.lineOf(row));
  const copies = countOf(set.rows.length - repeats.originals.length, "row repeats", "rows repeat");
  const message = `${copies} an earlier one, as line ${line} does line ${originalLine}. They are all used, but held out together, so that the score is for rows the tree has not seen.`;
  notes.push({ kind: "repeats", message });
  return repeats;
}

function* leaveOutNoise(table: Table, recipe: Recipe, set: TrainingSet, roles: Roles, notes: Note[]): Steps<void> {
  // A saved tree's columns have been through this check.
  if (recipe.automatic?.features) return;
  const asked = (recipe.features ?? recipe.include ?? []).map((name) => findColumn(table, name));
  const noise = yield* noiseColumns(
    set,
    set.features.filter((column) => !asked.includes(column)),
    recipe.seed ?? 0,
  );
  if (noise.length === set.features.length) return;
  for (const column of noise) {
    const reason = `its ${formatCount(column.levels.length)} categories fit shuffled targets as well as the real ones`;
    roles.set(column, "noise");
    notes.push({ kind: "noise", column: column.name, message: `Left out ${column.name} as noise: ${reason}.` });
  }
}

function growOptions(recipe: Recipe, criterion: Criterion): GrowOptions {
  return {
    criterion,
    maxDepth: recipe.maxDepth,
    maxLeaves: recipe.maxLeaves,
    minSamplesSplit: recipe.minSamplesSplit ?? 2,
    minSamplesLeaf: recipe.minSamplesLeaf ?? 1,
    minImpurityDecrease: recipe.minImpurityDecrease ?? 0,
    lambda: recipe.lambda ?? 1,
    multiway: recipe.multiway ?? false,
    maxFeatures: recipe.maxFeatures,
    seed: recipe.seed ?? 0,
  };
}
