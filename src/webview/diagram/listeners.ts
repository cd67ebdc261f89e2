import type { JSX } from "preact";
import type { Shown, ShownNode } from "../../diagram/unfold";
import type { Controller } from "./controller";
import { keyAction } from "./keys";

/** What the pointer and the keyboard do in a diagram's viewport. */
export function listeners(controller: Controller, onSelect?: (shown: ShownNode) => void): JSX.IntrinsicElements["div"] {
  const { stage } = controller;
  const isOnFold = (event: Event): boolean => Boolean((event.target as Element).closest(".fold"));
  const atNode =
    <E extends Event>(handle: (shown: Shown, event: E) => void) =>
    (event: E): void => {
      const shown = stage.shownAt(event.target);
      if (shown) handle(shown, event);
    };
  const activate = (shown: Shown): void => {
    if (shown.kind === "rest") return controller.toggle(shown);
    controller.select(shown);
    onSelect?.(shown);
  };

  return {
    // Not pointerover, which also fires when the drawing moves under a resting pointer.
    onPointerMove(event: PointerEvent) {
      if (!event.buttons) controller.point(isOnFold(event) ? undefined : stage.shownAt(event.target));
    },
    onPointerLeave: () => controller.point(undefined),
    onFocusIn: atNode((shown, event: FocusEvent) => {
      controller.cursor.value = shown.place;
      if (!(event.target as Element).matches(":focus-visible")) return;
      controller.bringIntoView([shown]);
      controller.describe(shown);
    }),
    onFocusOut: (event: FocusEvent) => (event.target as Element).matches(":hover") || controller.describe(undefined),
    onClick: atNode((shown, event: MouseEvent) => (isOnFold(event) ? controller.toggle(shown) : activate(shown))),
    onDblClick: atNode((shown, event: MouseEvent) => isOnFold(event) || controller.toggle(shown)),
    onKeyDown: atNode((shown, event: KeyboardEvent) => {
      const action = event.key === "Enter" ? () => activate(shown) : keyAction(event.key, shown, controller);
      if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      action();
    }),
  };
}
