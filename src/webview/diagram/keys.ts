import { ancestorPlace, childPlace, ROOT, type Shown } from "../../diagram/unfold";
import type { Controller } from "./controller";

export const KEY_HELP =
  "Arrow keys move through the tree. Space folds or unfolds, Enter selects, plus and minus zoom, and 0 fits.";

/** What a key does at a node, or undefined if it is not one of the diagram's keys. */
export function keyAction(key: string, shown: Shown, controller: Controller): (() => void) | undefined {
  const sideways = (step: number): void => {
    const { boxes } = controller.stage.drawing!.layout;
    const level = controller.drawn.filter((other) => boxes.get(other)!.y === boxes.get(shown)!.y);
    controller.goTo((level[level.indexOf(shown) + step] ?? shown).place);
  };
  const down = (): void => {
    if (shown.kind === "rest") controller.toggle(shown);
    else if (shown.node.split)
      controller.goTo(shown.children.find(({ kind }) => kind === "node")?.place ?? childPlace(shown.place, 0));
  };
  const actions: Record<string, () => void> = {
    ArrowLeft: () => sideways(-1),
    ArrowRight: () => sideways(1),
    ArrowUp: () => controller.goTo(ancestorPlace(shown.place)),
    ArrowDown: down,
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
