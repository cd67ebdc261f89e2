import type { JSX } from "preact";
import { CheckField, Icon, NumberField, SelectField } from "../ui/controls";
import { Popover } from "../ui/popover";
import { FoldsField } from "./folds-field";
import { NUMBERS, SEARCHES, SIZE_MEASURES, TREE_SIZES } from "./option-fields";
import { LABELS } from "./option-labels";
import type { RecipeProps } from "./recipe-props";
import { TargetOptions } from "./target-options";

type NumberKey = keyof typeof NUMBERS;
const KEYS = [
  ...(Object.keys(NUMBERS) as NumberKey[]).filter((key) => key !== "maxDepth"),
  "prune",
  "validate",
  "ccpAlpha",
  "weight",
  "classWeight",
  "event",
  "cost",
  "exposure",
  "sizeBy",
  "search",
  "multiway",
] as const;

/** The options that people change less often. The button counts those that are set. */
export function Options({ table, tree, recipe, onChange }: RecipeProps): JSX.Element {
  const changed = KEYS.filter((key) => recipe[key] !== undefined);
  const isPicked = recipe.ccpAlpha !== undefined;
  const weights = table.columns.filter(({ name, type }) => type === "number" && name !== recipe.target);
  const numberColumns = [
    { value: undefined, label: "None" },
    ...weights.map(({ name }) => ({ value: name, label: name })),
  ];
  const inForce: { [Key in NumberKey]?: number } = tree.limits;
  const number = (key: NumberKey): JSX.Element => (
    <NumberField
      {...NUMBERS[key]}
      label={LABELS[key]}
      placeholder={inForce[key] ?? NUMBERS[key].placeholder}
      value={recipe[key]}
      onChange={(value) => onChange({ [key]: value })}
    />
  );
  const face = (
    <>
      <Icon name="settings" />
      <span>Options</span>
      {changed.length > 0 && <span class="badge">{changed.length}</span>}
    </>
  );
  return (
    <Popover label="Options" face={face}>
      <div class="options">
        <fieldset>
          <legend>Size</legend>
          <SelectField
            label={LABELS.prune}
            value={isPicked ? "picked" : (recipe.prune ?? "auto")}
            choices={[...TREE_SIZES, ...(isPicked ? [{ value: "picked", label: "Picked by you" }] : [])]}
            onChange={(prune) => onChange({ prune: prune === "none" ? "none" : undefined, ccpAlpha: undefined })}
          />
          {recipe.prune !== "none" && <FoldsField table={table} tree={tree} recipe={recipe} onChange={onChange} />}
          {tree.event !== undefined && recipe.prune !== "none" && (
            <SelectField
              label="Size by"
              hint="What validation chooses the size by. AUC suits a rare event"
              value={recipe.sizeBy}
              choices={SIZE_MEASURES}
              onChange={(sizeBy) => onChange({ sizeBy, ccpAlpha: undefined })}
            />
          )}
          {number("maxLeaves")}
          {number("minSamplesSplit")}
          {number("minSamplesLeaf")}
          {number("minImpurityDecrease")}
        </fieldset>
        <fieldset>
          <legend>Rows</legend>
          <SelectField
            label="Weight column"
            hint="Each row counts as much as its value in this column"
            value={recipe.weight}
            choices={numberColumns}
            onChange={(weight) => onChange({ weight })}
          />
          <TargetOptions tree={tree} recipe={recipe} numberColumns={numberColumns} onChange={onChange} />
          {tree.task === "classification" && (
            <CheckField
              label="Balance the classes"
              hint="Rare classes count as much as common ones"
              value={recipe.classWeight === "balanced"}
              onChange={(isOn) => onChange({ classWeight: isOn ? "balanced" : undefined })}
            />
          )}
        </fieldset>
        <fieldset>
          <legend>Splits</legend>
          <SelectField
            label={LABELS.search}
            hint="Greedy makes the split that gains most. Look ahead takes longer, and makes the one that ends best"
            value={recipe.search ?? "greedy"}
            choices={SEARCHES}
            onChange={(search) => onChange({ search: search === "greedy" ? undefined : search })}
          />
          <CheckField
            label={LABELS.multiway}
            value={recipe.multiway ?? false}
            onChange={(isOn) => onChange({ multiway: isOn || undefined })}
          />
          {tree.criterion === "newton" && number("lambda")}
          {number("maxFeatures")}
          {number("maxBins")}
          {number("seed")}
        </fieldset>
        <button
          class="link"
          disabled={changed.length === 0}
          onClick={() => onChange(Object.fromEntries(changed.map((key) => [key, undefined])))}
        >
          Reset to defaults
        </button>
      </div>
    </Popover>
  );
}
