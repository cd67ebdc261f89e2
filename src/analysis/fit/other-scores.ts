import type { Note } from "../../model/note";
import type { Recipe } from "../../model/recipe";
import { withColumn } from "../../model/recipe-change";
import type { Tree } from "../../model/tree";
import type { ValidatedScore } from "../../model/validation";
import type { Steps } from "../../runtime/steps";
import { wordValidated } from "../../wording/scores";
import { growFolds, Validation } from "../validation/cross-validate";
import { varies } from "./feature-roles";
import { growAndValidate, type Growth } from "./growth";

interface OtherValidations {
  random?: Validation;
  withoutLeak?: ValidatedScore["withoutLeak"];
}

const known = new WeakMap<Growth, OtherValidations>();

/** What stands beside a validated score: the same tree's on random folds, and that of a tree without a suspect column. */
export function* otherScores(growth: Growth, recipe: Recipe, size: number): Steps<Partial<ValidatedScore>> {
  const others = known.get(growth) ?? {
    random: yield* onRandomFolds(growth),
    withoutLeak: yield* withoutLeak(growth, recipe),
  };
  known.set(growth, others);
  return { onRandomFolds: others.random?.scoreAt(size), withoutLeak: others.withoutLeak };
}

/** A warning about a column also says what the score is without it. */
export function withOtherScore(note: Note, tree: Tree): Note {
  const other = tree.validation?.withoutLeak;
  if (note.kind !== "leak" || !other || other.leak !== note.column) return note;
  return { ...note, message: `${note.message} Without it: ${wordValidated(other, tree)}.` };
}

function* onRandomFolds({ plan, grown, validation }: Growth): Steps<OtherValidations["random"]> {
  const { scheme, repeats } = plan.holdout!;
  if (scheme === "random") return undefined;
  const random = { ...plan, holdout: { scheme: "random" as const, repeats } };
  return yield* Validation.of(random, grown, yield* growFolds(random), validation!.floor);
}

function* withoutLeak({ plan, notes }: Growth, recipe: Recipe): Steps<OtherValidations["withoutLeak"]> {
  const { features } = plan.set;
  const suspect = features.find(({ name }) => notes.some(({ kind, column }) => kind === "leak" && column === name));
  if (!suspect || !features.some((column) => column !== suspect && varies(column))) return undefined;
  const { validation } = yield* growAndValidate(plan.table, withColumn(recipe, suspect.name, false));
  return validation && { leak: suspect.name, ...validation.scoreAt(validation.preferred) };
}
