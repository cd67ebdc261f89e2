/** Tells undo where one change by the user ends and the next begins. */
export class Gestures {
  /** The latest press of a pointer or key: whether it was dragged or held, and what it has changed. */
  private press: { isHeld?: boolean; changed?: string } = {};
  /** A field with text that is not yet committed. */
  private typing?: EventTarget | null;

  constructor() {
    const on = <Type extends keyof DocumentEventMap>(
      type: Type,
      listener: (event: DocumentEventMap[Type]) => void,
    ): void => document.addEventListener(type, listener, { capture: true });
    on("pointerdown", () => (this.press = {}));
    on("pointermove", ({ buttons }) => (this.press.isHeld ||= buttons > 0));
    on("keydown", ({ repeat }) => (repeat ? (this.press.isHeld = true) : (this.press = {})));
    on("input", (event) => (this.typing = "inputType" in event ? event.target : undefined));
    on("change", () => (this.typing = undefined));
    on("focusout", () => (this.typing = undefined));
    // VS Code listens on the window. Kept from there, the keys undo the typing instead of a change to the tree.
    document.addEventListener("keydown", (event) => {
      // VS Code matches shortcuts by `keyCode`, which is Z's on a Cyrillic or Greek keyboard too, where `key` is not.
      const isUndoKey = (event.ctrlKey || event.metaKey) && /[ZY]/.test(String.fromCharCode(event.keyCode));
      if (isUndoKey && event.target === this.typing) event.stopPropagation();
    });
  }

  /** Whether this change of some options goes on with the last one, as the steps of a drag do. */
  continues(options: string): boolean {
    const { isHeld = false, changed } = this.press;
    this.press.changed = options;
    return isHeld && changed === options;
  }
}
