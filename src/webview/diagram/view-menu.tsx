import type { JSX } from "preact";
import type { Direction } from "../../protocol/picture";
import { CheckField, Icon, SelectField, type SelectOption } from "../ui/controls";
import { Popover } from "../ui/popover";
import type { DiagramModel, Look } from "./model";

const LAYOUTS: SelectOption<Direction | undefined>[] = [
  { value: undefined, label: "Automatic" },
  { value: "down", label: "Top to bottom" },
  { value: "right", label: "Left to right" },
];

const OVERVIEWS: SelectOption<Look["overview"]>[] = [
  { value: undefined, label: "Automatic" },
  { value: "large", label: "Large, with labels" },
  { value: "hidden", label: "Hidden" },
];

/** The one control for how the tree is drawn. */
export function ViewMenu({ model, hasRows }: { model: DiagramModel; hasRows: boolean }): JSX.Element {
  const look = model.look.value;
  const face = (
    <>
      <Icon name="layout" /> View
    </>
  );
  return (
    <Popover label="View" face={face}>
      <div class="options view-menu">
        <SelectField
          label="Layout"
          hint="Automatic takes the one that shows more of the tree"
          value={look.direction}
          choices={LAYOUTS}
          onChange={(direction) => model.restyle({ direction })}
        />
        <SelectField
          label="Overview"
          hint="The whole tree, in which width is rows and colour the prediction"
          value={look.overview}
          choices={OVERVIEWS}
          onChange={(overview) => (model.look.value = { ...look, overview })}
        />
        {hasRows && (
          <CheckField
            label="Show the data on the cards"
            hint="Each split's column against the target, with the cut marked"
            value={look.showsData ?? false}
            onChange={(showsData) => model.restyle({ showsData })}
          />
        )}
      </div>
    </Popover>
  );
}
