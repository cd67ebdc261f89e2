import type { JSX } from "preact";
import { countOf, formatCount } from "../../wording/format";
import type { TreeNode, TreeSummary } from "../../model/tree";
import type { ValidatedScore } from "../../model/validation";
import { otherScoresOf, wordValidated } from "../../wording/scores";
import { wordTrainingScore } from "../../wording/tree";
import { wordVerdict } from "../../wording/verdict";
import type { Recipe } from "../../model/recipe";
import type { TabProps } from "../session";
import { Icon } from "../ui/controls";

interface Finding {
  icon: "pass" | "warning" | "info";
  title: string;
  detail: string;
  /** A change that would give the tree a validated score. */
  cure?: { label: string; change: Partial<Recipe> };
}

const FLATTERS = "The figures below are from the rows the tree was fitted to, and flatter it.";

/** In a sentence, how far the tree's score can be trusted. */
export function Verdict({ session, source: { summary: tree, root } }: TabProps): JSX.Element {
  const { recipe } = session.state.value.tree!;
  const { icon, title, detail, cure } = tree.validation
    ? validatedFinding(tree.validation, tree, root, recipe)
    : unvalidatedFinding(tree, root, recipe);
  return (
    <>
      <h2>
        <Icon name={icon} /> {title}
      </h2>
      <p class="soft">
        {detail}{" "}
        {cure && (
          <button class="link" onClick={() => session.refit(cure.change)}>
            {cure.label}
          </button>
        )}
      </p>
    </>
  );
}

function validatedFinding(score: ValidatedScore, tree: TreeSummary, root: TreeNode, recipe: Recipe): Finding {
  const { claim, passes, advice } = wordVerdict(score, tree, root);
  const title = `This tree ${claim}`;
  const method = wordMethod(score, tree, root);
  if (score.verdict === "no-better") {
    const cause =
      tree.leaves > 1
        ? "Its splits may be chance."
        : recipe.ccpAlpha === undefined
          ? "No split it was allowed held up, so it is a single leaf."
          : "At this size it is a single leaf.";
    return { icon: "warning", title, detail: `${cause} ${method}` };
  }
  const detail = advice ? `${advice} ${method}` : method;
  const isInUse = (column?: string): boolean =>
    tree.columns.some(({ name, role }) => name === column && role === "feature");
  if (tree.notes.some(({ kind, column }) => kind === "leak" && isInUse(column)))
    return { icon: "warning", title: "This score may be too good to be true", detail: method };
  return { icon: passes ? "pass" : "info", title, detail };
}

function wordMethod(score: ValidatedScore, tree: TreeSummary, root: TreeNode): string {
  const weighted =
    root.weight === undefined ? [] : [`Rows count by their ${tree.exposure === undefined ? "weight" : "exposure"}.`];
  const others = otherScoresOf(score).map(({ label, other }) => `${label}: ${wordValidated(other, tree)}.`);
  return [wordFolds(score, root), ...weighted, ...others].join(" ");
}

function wordFolds({ folds, rows, scheme, column }: ValidatedScore, root: TreeNode): string {
  if (scheme === "order" || scheme === "time") {
    const stretches = folds > 1 ? `in ${folds} stretches, each ` : "";
    return `Scored on the last ${formatCount(rows)} of ${countOf(root.rows, "row")}, ${stretches}by a tree grown on earlier rows.`;
  }
  const unseen = scheme === "group" ? `any row of the same ${column}` : folds > 1 ? "it" : "them";
  return folds > 1
    ? `Scored by ${folds}-fold cross-validation: each of ${countOf(rows, "row")} was predicted by a tree grown without ${unseen}.`
    : `Scored on ${formatCount(rows)} of ${countOf(root.rows, "row")}, by a tree grown without ${unseen}.`;
}

function unvalidatedFinding(tree: TreeSummary, root: TreeNode, recipe: Recipe): Finding {
  if (tree.provisional) {
    const detail = "This is only the top of the tree. Its size and score come when the fit has finished.";
    return { icon: "info", title: "Not validated yet", detail };
  }
  const finding = (reason: string, detail: string, cure?: Finding["cure"]): Finding => ({
    icon: "warning",
    title: `Not validated: ${reason}`,
    detail,
    cure,
  });
  if (tree.notes.some(({ kind }) => kind === "not-validated"))
    return finding(`${countOf(root.rows, "row")} are too few to hold any out`, FLATTERS);
  if (tree.validationBeforeSteering) {
    const before = `Before steering: ${wordValidated(tree.validationBeforeSteering, tree)}.`;
    const detail = `Your decisions were made with every row in view, so no row is left to test them. ${FLATTERS} ${before}`;
    return finding("you steered this tree", detail);
  }
  const change = { prune: undefined, ccpAlpha: undefined };
  const reason =
    recipe.prune === "none" ? "automatic sizing is off" : "the tree is larger than any size that was tested";
  return finding(reason, FLATTERS, { label: "Choose the size for me", change });
}

/** What stands under validated figures. */
export function wordCaveats(tree: TreeSummary, { ccpAlpha }: Recipe): string {
  const picked =
    ccpAlpha === undefined
      ? ""
      : " You picked this size with the validated scores in view, so they may flatter it a little.";
  return `On the rows it was fitted to: ${wordTrainingScore(tree)}.${picked}`;
}
