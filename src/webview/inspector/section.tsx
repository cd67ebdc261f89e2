import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";

interface SectionProps {
  title: string;
  /** Beside the title. */
  actions?: ComponentChildren;
  problem?: string;
  /** Undefined while loading. What was there before then stays, so that nothing blinks or jumps. */
  children?: ComponentChildren;
}

export function Section({ title, actions, problem, children }: SectionProps): JSX.Element {
  const held = useRef<ComponentChildren>(<p class="remark">Working…</p>);
  const content = problem ? <p role="alert">{problem}</p> : children;
  if (content !== undefined) held.current = content;
  return (
    <section aria-label={title} aria-busy={content === undefined}>
      <header>
        <h3>{title}</h3>
        {actions}
      </header>
      <div class="content">{held.current}</div>
    </section>
  );
}
