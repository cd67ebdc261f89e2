import type { JSX } from "preact";
import type { Pane } from "../../model/comparison";
import { wordChanges } from "../../model/panes";
import type { Recipe } from "../../model/recipe";
import type { TreeSummary } from "../../model/tree";
import { CheckField, Icon, IconButton, NumberField, SelectField } from "../ui/controls";
import { Popover } from "../ui/popover";
import type { PaneChoices } from "./pane-choices";

const FIELDS = {
  maxDepth: { label: "Max depth", min: 0, placeholder: "any" },
  maxLeaves: { label: "Max leaves", min: 1, placeholder: "any" },
  minSamplesLeaf: { label: "Min rows in a leaf", min: 1, placeholder: 1 },
  lambda: { label: "Lambda (λ)", min: 0, placeholder: 1, fractional: true },
  maxBins: { label: "Max bins", min: 2, placeholder: "exact" },
  maxFeatures: { label: "Max columns per split", min: 1, placeholder: "all" },
};

interface PaneHeaderProps {
  choices: PaneChoices;
  index: number;
  /** The open tree and its recipe, which a pane follows in all that it does not change. */
  tree: TreeSummary;
  recipe: Recipe;
}

export function PaneHeader({ choices, index, tree, recipe }: PaneHeaderProps): JSX.Element {
  const pane = choices.panes[index];
  const criterion = choices.criterionOf(pane);
  const changes = wordChanges(pane).join(", ");
  const change = (options: Pane): void => choices.change(index, options);
  const number = (key: keyof typeof FIELDS): JSX.Element => (
    <NumberField
      {...FIELDS[key]}
      placeholder={recipe[key] ?? FIELDS[key].placeholder}
      hint="Leave it empty to follow the toolbar's options"
      value={pane[key]}
      onChange={(value) => change({ [key]: value })}
    />
  );
  const [prune, multiway] = [recipe.prune ?? "auto", recipe.multiway ?? false];
  return (
    <header>
      <SelectField
        label={`Criterion of tree ${index + 1}`}
        hint={tree.criteria.find(({ name }) => name === criterion)?.summary}
        value={criterion}
        choices={tree.criteria.map(({ name, label }) => ({ value: name, label }))}
        onChange={(name) => change({ criterion: name, lambda: undefined })}
      />
      <p title={changes}>{changes}</p>
      <Popover label={`Options of tree ${index + 1}`} face={<Icon name="settings" />}>
        <div class="options">
          <fieldset>
            <legend>For this tree only</legend>
            <SelectField
              label="Tree size"
              value={pane.prune ?? prune}
              choices={[
                { value: "auto" as const, label: "Choose for me" },
                { value: "none" as const, label: "Grow in full" },
              ]}
              onChange={(value) => change({ prune: value === prune ? undefined : value })}
            />
            {number("maxDepth")}
            {number("maxLeaves")}
            {number("minSamplesLeaf")}
            {criterion === "newton" && number("lambda")}
            {number("maxBins")}
            {number("maxFeatures")}
            <CheckField
              label="One branch per category (multiway)"
              value={pane.multiway ?? multiway}
              onChange={(isOn) => change({ multiway: isOn === multiway ? undefined : isOn })}
            />
          </fieldset>
        </div>
      </Popover>
      {choices.panes.length > 2 && (
        <IconButton icon="close" label={`Remove tree ${index + 1}`} onClick={() => choices.remove(index)} />
      )}
    </header>
  );
}
