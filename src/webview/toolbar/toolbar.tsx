import "../../../media/styles/toolbar.css";
import type { JSX } from "preact";
import type { Task } from "../../model/criteria";
import type { Recipe } from "../../model/recipe";
import { NumberField, SelectField } from "../ui/controls";
import { NUMBERS } from "./option-fields";
import { LABELS } from "./option-labels";
import { Options } from "./options";
import type { RecipeProps } from "./recipe-props";

const TASK_LABELS: Record<Task, string> = { classification: "Classification", regression: "Regression" };
/** Choices that suit one task only. */
const FOR_ANY_TASK: Partial<Recipe> = { criterion: undefined, classWeight: undefined, lambda: undefined };
/** Criteria that may not suit another target, even of the same task. */
const FOR_SOME_TARGETS: Recipe["criterion"][] = ["newton", "poisson", "log", "rank"];

/** Until there is a tree, it offers only the target. */
export function Toolbar({
  table,
  tree,
  recipe,
  onChange,
}: Partial<RecipeProps> & Pick<RecipeProps, "table" | "onChange">): JSX.Element {
  const targets = table.columns.filter(({ name, task }) => task || name === recipe?.target);
  const setTarget = (target: string | undefined): void => {
    const isSameTask = targets.find(({ name }) => name === target)?.task === tree?.task;
    const staysAlike = isSameTask && !FOR_SOME_TARGETS.includes(recipe?.criterion);
    onChange({
      ...(!staysAlike && FOR_ANY_TASK),
      target,
      task: undefined,
      weight: recipe?.weight === target ? undefined : recipe?.weight,
      features: recipe?.features?.filter((name) => name !== target),
    });
  };
  return (
    <header class="toolbar">
      <SelectField
        label="Target"
        hint="The column to predict"
        value={recipe?.target}
        choices={[
          ...(recipe ? [] : [{ value: undefined, label: "Choose a column" }]),
          ...targets.map(({ name }) => ({ value: name, label: name })),
        ]}
        onChange={setTarget}
      />
      {tree && recipe && <TreeFields table={table} tree={tree} recipe={recipe} onChange={onChange} />}
    </header>
  );
}

function TreeFields(props: RecipeProps): JSX.Element {
  const { tree, recipe, onChange } = props;
  const criterion = tree.criteria.find(({ name }) => name === (recipe.criterion ?? tree.criterion));
  return (
    <>
      {tree.tasks.length > 1 && (
        <SelectField
          label="Task"
          hint="Classification predicts a class, and regression a number"
          value={recipe.task ?? tree.task}
          choices={tree.tasks.map((task) => ({ value: task, label: TASK_LABELS[task] }))}
          onChange={(task) => onChange({ ...FOR_ANY_TASK, task })}
        />
      )}
      <SelectField
        label="Criterion"
        hint={criterion?.summary}
        value={criterion?.name ?? tree.criterion}
        choices={tree.criteria.map(({ name, label }) => ({ value: name, label }))}
        onChange={(name) => onChange({ criterion: name, lambda: undefined })}
      />
      <NumberField
        label={LABELS.maxDepth}
        {...NUMBERS.maxDepth}
        value={recipe.maxDepth}
        placeholder={recipe.prune === "none" ? "any" : "auto"}
        onChange={(maxDepth) => onChange({ maxDepth })}
      />
      <Options {...props} />
    </>
  );
}
