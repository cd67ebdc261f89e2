import type { ComponentChildren, JSX } from "preact";
import { useEffect, useId, useRef, useState } from "preact/hooks";
import { float } from "./float";

interface PopoverProps {
  label: string;
  /** What the button shows. */
  face: ComponentChildren;
  children: ComponentChildren;
}

/** A button and the panel it opens. Escape or a click outside closes it. */
export function Popover({ label, face, children }: PopoverProps): JSX.Element {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const panel = useRef<HTMLDivElement>(null);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => (isOpen ? float(panel.current!, button.current!, ["bottom-end", "top-end"]) : undefined), [isOpen]);
  return (
    <>
      <button ref={button} class="quiet" popovertarget={id} aria-label={label} aria-expanded={isOpen}>
        {face}
      </button>
      <div
        ref={panel}
        id={id}
        class="floating"
        popover="auto"
        role="dialog"
        aria-label={label}
        onToggle={(event) => setOpen(event.newState === "open")}
      >
        {children}
      </div>
    </>
  );
}
