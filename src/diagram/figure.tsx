import type { ComponentChildren, JSX } from "preact";

interface FigureProps {
  label: ComponentChildren;
  aside?: string | false;
  value?: string;
  /** A `part` belongs to the line above it. */
  kind?: "part" | "result";
}

/** One line of the hover panel. */
export function Figure({ label, aside, value, kind }: FigureProps): JSX.Element {
  return (
    <div class={kind}>
      <dt>{label}</dt> {aside && <dd class="aside">{aside}</dd>} <dd class="value">{value}</dd>{" "}
    </div>
  );
}
