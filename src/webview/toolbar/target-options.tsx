import type { JSX } from "preact";
import type { Recipe } from "../../model/recipe";
import type { TreeSummary } from "../../model/tree";
import { oneLine } from "../../wording/format";
import { NumberField, SelectField, type SelectOption } from "../ui/controls";

/** With more classes, only the event and classes that have a cost get a field for one. */
const MOST_COST_FIELDS = 4;

interface TargetOptionsProps {
  tree: TreeSummary;
  recipe: Recipe;
  /** The columns that could be an exposure, after a choice for none. */
  numberColumns: SelectOption<string | undefined>[];
  onChange: (change: Partial<Recipe>) => void;
}

/** The event and what a miss costs or, for a numeric target, its exposure. */
export function TargetOptions({ tree, recipe, numberColumns, onChange }: TargetOptionsProps): JSX.Element {
  const { classes, event, costs } = tree;
  if (!classes) {
    return (
      <SelectField
        label="Exposure column"
        hint="Predict a rate for each unit of this column, such as years insured"
        value={recipe.exposure}
        choices={numberColumns}
        onChange={(exposure) => onChange({ exposure })}
      />
    );
  }
  const listed = classes.map((name, label) => ({ class: name, cost: costs?.[label] ?? 1 }));
  const setCost = (name: string, cost: number = 1): void => {
    const next = listed
      .map((each) => (each.class === name ? { ...each, cost } : each))
      .filter((each) => each.cost !== 1);
    onChange({ cost: next.length > 0 ? next : undefined });
  };
  return (
    <>
      <SelectField
        label="Event"
        hint="The class whose rate is shown"
        value={event}
        choices={[
          ...(classes.length > 2 ? [{ value: undefined, label: "None" }] : []),
          ...classes.map((name) => ({ value: name, label: oneLine(name) })),
        ]}
        onChange={(name) => onChange({ event: name, ...(name === undefined && { sizeBy: undefined }) })}
      />
      {listed
        .filter((each) => classes.length <= MOST_COST_FIELDS || each.class === event || each.cost !== 1)
        .map(({ class: name, cost }) => (
          <NumberField
            key={name}
            label={`Cost of missing ${oneLine(name)}`}
            hint="Each leaf predicts the class that makes its misses cheapest"
            value={cost === 1 ? undefined : cost}
            placeholder={1}
            min={0}
            fractional
            onChange={(value) => setCost(name, value)}
          />
        ))}
    </>
  );
}
