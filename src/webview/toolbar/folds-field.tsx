import type { JSX } from "preact";
import { formatValidate, parseValidate, type Scheme } from "../../model/validation";
import { SelectField } from "../ui/controls";
import type { RecipeProps } from "./recipe-props";

const SCHEMES: Record<Scheme, string> = {
  random: "Random rows",
  order: "The file's last rows",
  group: "Whole groups",
  time: "Later rows",
};

/** Which rows are held out and, where it takes one, by which column. */
export function FoldsField({ table, tree, recipe, onChange }: RecipeProps): JSX.Element {
  const asked = parseValidate(recipe.validate);
  const inForce = tree.validation ?? tree.validationBeforeSteering;
  const columnsFor = (scheme?: Scheme): string[] =>
    table.columns
      .filter(
        ({ name, type }) =>
          name !== recipe.target && (scheme === "group" || (scheme === "time" && type !== "category")),
      )
      .map(({ name }) => name);
  const choose = (scheme?: Scheme): void => {
    const offered = columnsFor(scheme);
    const type = scheme === "time" ? "date" : "category";
    const likely = table.columns.find((column) => column.type === type && offered.includes(column.name));
    const column = (scheme === inForce?.scheme ? inForce?.column : undefined) ?? likely?.name ?? offered.at(0);
    onChange({ validate: scheme && formatValidate({ scheme, column }) });
  };
  const schemes = (Object.keys(SCHEMES) as Scheme[]).filter((each) => each !== "time" || columnsFor(each).length > 0);
  const { scheme, column } = asked ?? inForce ?? {};
  return (
    <>
      <SelectField
        label="Hold out"
        hint="The rows on which the tree is sized and scored"
        value={asked?.scheme}
        choices={[
          { value: undefined, label: !asked && inForce ? `Auto: ${SCHEMES[inForce.scheme].toLowerCase()}` : "Auto" },
          ...schemes.map((value) => ({ value, label: SCHEMES[value] })),
        ]}
        onChange={choose}
      />
      {scheme && column !== undefined && (
        <SelectField
          label={scheme === "group" ? "Group column" : "Time column"}
          value={column}
          choices={columnsFor(scheme).map((name) => ({ value: name, label: name }))}
          onChange={(name) => onChange({ validate: formatValidate({ scheme, column: name }) })}
        />
      )}
    </>
  );
}
