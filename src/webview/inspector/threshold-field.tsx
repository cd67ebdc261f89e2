import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { ColumnInfo } from "../../model/column";
import { formatValue } from "../../wording/format";

interface ThresholdFieldProps {
  column: ColumnInfo;
  threshold: number | undefined;
  /** At every key, so that the split can be used without leaving the field first. */
  onType: (text: string) => void;
  onCommit: () => void;
}

/** Takes text, so that a date or a number with its unit can be typed. The engine reads it. */
export function ThresholdField({ column, threshold, onType, onCommit }: ThresholdFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const shown = threshold === undefined ? "" : formatValue(threshold, column.format);
  const isTyping = useRef(false);
  const commit = (): void => {
    isTyping.current = false;
    onCommit();
  };
  // Set only when it changes, so that a render never undoes typing.
  useLayoutEffect(() => {
    if (!isTyping.current) input.current!.value = shown;
  }, [shown, column.name]);
  return (
    <label class="field">
      <span>Threshold</span>
      <input
        ref={input}
        type="text"
        size={column.format?.calendar === "datetime" ? 19 : 11}
        placeholder="none"
        onInput={({ currentTarget: { value } }) => {
          isTyping.current = true;
          if (value.trim()) onType(value.trim());
        }}
        onChange={commit}
        onBlur={commit}
      />
    </label>
  );
}
