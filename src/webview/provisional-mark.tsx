import "../../media/styles/provisional-mark.css";
import type { JSX } from "preact";

/** Lies over the diagram, so that nothing moves when the tree settles. */
export function ProvisionalMark(): JSX.Element {
  return (
    <p class="provisional-mark" role="note">
      <strong>Provisional</strong> The first splits only, not yet pruned or validated
    </p>
  );
}
