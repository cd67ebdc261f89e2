import type { JSX } from "preact";
import { Icon } from "../ui/controls";

interface PagerProps {
  /** What one step leads to, such as "page". */
  unit: string;
  text: string;
  /** Each is absent when there is nowhere to go. */
  onPrevious?: () => void;
  onNext?: () => void;
}

export function Pager({ unit, text, onPrevious, onNext }: PagerProps): JSX.Element {
  const step = (label: string, icon: string, onClick?: () => void): JSX.Element => (
    <button class="quiet" title={label} aria-label={label} disabled={!onClick} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
  return (
    <span class="stepper">
      {step(`Previous ${unit}`, "chevron-left", onPrevious)}
      {text}
      {step(`Next ${unit}`, "chevron-right", onNext)}
    </span>
  );
}
