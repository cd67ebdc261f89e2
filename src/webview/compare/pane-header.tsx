import type { JSX } from "preact";
import type { Pane } from "../../protocol/comparison";
import { SAVED_LABELS, wordChanges } from "../../wording/panes";
import type { Recipe } from "../../model/recipe";
import type { TreeSummary } from "../../model/tree";
import { NUMBERS, SEARCHES, TREE_SIZES } from "../toolbar/option-fields";
import { LABELS } from "../toolbar/option-labels";
import { CheckField, Icon, IconButton, NumberField, SelectField } from "../ui/controls";
import { Popover } from "../ui/popover";
import type { PaneChoices } from "./pane-choices";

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
  const changes = wordChanges({ search: recipe.search, ...pane }).join(", ");
  const change = (options: Pane): void => choices.change(index, options);
  const number = (key: keyof typeof NUMBERS & keyof Pane): JSX.Element => (
    <NumberField
      {...NUMBERS[key]}
      label={LABELS[key]}
      placeholder={recipe[key] ?? NUMBERS[key].placeholder}
      hint="Leave it empty to follow the toolbar's options"
      value={pane[key]}
      onChange={(value) => change({ [key]: value })}
    />
  );
  const { prune = "auto", multiway = false, search = "greedy" } = recipe;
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
              label={LABELS.prune}
              choices={TREE_SIZES}
              value={pane.prune ?? prune}
              onChange={(value) => change({ prune: value === prune ? undefined : value })}
            />
            <SelectField
              label={LABELS.search}
              choices={SEARCHES}
              value={pane.search ?? search}
              onChange={(value) => change({ search: value === search ? undefined : value })}
            />
            {number("maxDepth")}
            {number("maxLeaves")}
            {number("minSamplesLeaf")}
            {criterion === "newton" && number("lambda")}
            {number("maxBins")}
            {number("maxFeatures")}
            <CheckField
              label={LABELS.multiway}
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

/** The header when a saved tree is compared with its refit, where there are no options to choose. */
export function SavedPaneHeader({ index }: { index: number }): JSX.Element {
  return (
    <header class="fixed">
      <strong>{SAVED_LABELS[index]}</strong>
      <p>{index === 0 ? "with the figures it was saved with" : "the same options on the data as it is now"}</p>
    </header>
  );
}
