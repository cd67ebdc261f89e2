import { ancestorPlace, childPlace, positionsOf, ROOT, type Shown } from "../../diagram/unfold";
import { yesChild } from "../../wording/tree";
import type { Controller } from "./controller";

export const KEY_HELP =
  "Arrow keys move through the tree. Space folds or unfolds, Enter selects, plus and minus zoom, and 0 fits.";

/** The keys to the previous and next node of a level, to the parent and to a child. */
const ARROWS = {
  down: ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"],
  right: ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"],
};

/** What a key does at a node, or undefined if it is not one of the diagram's keys. */
export function keyAction(key: string, shown: Shown, controller: Controller): (() => void) | undefined {
  const sideways = (step: number): void => {
    const depthOf = ({ place }: Shown): number => positionsOf(place).length;
    const level = controller.drawn.filter((other) => depthOf(other) === depthOf(shown));
    controller.goTo((level[level.indexOf(shown) + step] ?? shown).place);
  };
  const toChild = (): void => {
    if (shown.kind === "rest") controller.toggle(shown);
    else if (shown.node.split)
      controller.goTo(
        shown.children.find(({ kind }) => kind === "node")?.place ??
          childPlace(shown.place, yesChild(shown.node.split)),
      );
  };
  const [previous, next, parent, child] = ARROWS[controller.stage.drawing!.layout.direction];
  const actions: Record<string, () => void> = {
    [previous]: () => sideways(-1),
    [next]: () => sideways(1),
    [parent]: () => controller.goTo(ancestorPlace(shown.place)),
    [child]: toChild,
    Home: () => controller.goTo(ROOT),
    " ": () => controller.toggle(shown),
    Escape: () => controller.describe(undefined),
    "+": () => controller.zoom(1),
    "=": () => controller.zoom(1),
    "-": () => controller.zoom(-1),
    "0": () => controller.fit(),
  };
  return actions[key];
}
