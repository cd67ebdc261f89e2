import "../../../media/styles/pager.css";
import type { JSX } from "preact";
import { formatCount } from "../../wording/format";
import { IconButton } from "./controls";

interface StepperProps {
  /** What one step leads to, such as "page". */
  unit: string;
  text: string;
  /** Each is absent when there is nowhere to go. */
  onPrevious?: () => void;
  onNext?: () => void;
}

export function Stepper({ unit, text, onPrevious, onNext }: StepperProps): JSX.Element {
  return (
    <span class="stepper">
      <IconButton icon="chevron-left" label={`Previous ${unit}`} disabled={!onPrevious} onClick={onPrevious} />
      {text}
      <IconButton icon="chevron-right" label={`Next ${unit}`} disabled={!onNext} onClick={onNext} />
    </span>
  );
}

interface PagerProps {
  /** What is listed, such as "rows". */
  unit: string;
  /** The index of the page's first item. */
  start: number;
  size: number;
  total: number;
  /** Words a page by the indexes of its first and last items, for items that are not counted from 1. */
  word?: (first: number, last: number) => string;
  onChange: (start: number) => void;
}

/** Shown only for more than one page. It goes round at either end, so that the last page is one click away. */
export function Pager({ unit, start, size, total, word, onChange }: PagerProps): JSX.Element | null {
  if (total <= size) return null;
  const span = Math.ceil(total / size) * size;
  return (
    <Stepper
      unit={unit}
      text={
        word?.(start, Math.min(total, start + size) - 1) ??
        `${formatCount(start + 1)}–${formatCount(Math.min(total, start + size))} of ${formatCount(total)}`
      }
      onPrevious={() => onChange((start + span - size) % span)}
      onNext={() => onChange((start + size) % span)}
    />
  );
}
