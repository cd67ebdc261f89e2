import "../../../media/styles/controls.css";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

export { Swatch } from "../../diagram/swatch";

export function Icon({ name }: { name: string }): JSX.Element {
  return <span class={`codicon codicon-${name}`} aria-hidden="true" />;
}

export function IconButton({
  icon,
  label,
  disabled,
  onClick,
}: {
  icon: string;
  label: string;
  disabled?: boolean;
  onClick?: () => void;
}): JSX.Element {
  return (
    <button class="quiet" title={label} aria-label={label} disabled={disabled} onClick={onClick}>
      <Icon name={icon} />
    </button>
  );
}

interface FieldProps<Value> {
  label: string;
  /** Shown on hover. */
  hint?: string;
  value: Value;
  onChange: (value: Value) => void;
}

export interface SelectOption<Value> {
  value: Value;
  label: string;
}

export function SelectField<Value>(props: FieldProps<Value> & { choices: SelectOption<Value>[] }): JSX.Element {
  const { label, hint, value, choices, onChange } = props;
  return (
    <label class="field" title={hint}>
      <span>{label}</span>
      <select
        aria-label={label}
        value={String(value ?? "")}
        disabled={choices.length < 2}
        onChange={(event) => onChange(choices[event.currentTarget.selectedIndex].value)}
      >
        {choices.map((choice) => (
          <option value={String(choice.value ?? "")}>{choice.label}</option>
        ))}
      </select>
    </label>
  );
}

interface NumberFieldProps extends FieldProps<number | undefined> {
  /** What an empty field means. */
  placeholder: string | number;
  min: number;
  fractional?: boolean;
}

/** Reports a value when it is committed. The engine judges its range, so that every front end gives one message. */
export function NumberField({
  label,
  hint,
  value,
  placeholder,
  min,
  fractional,
  onChange,
}: NumberFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  // Set only when it changes, so that a render never undoes typing.
  useLayoutEffect(() => {
    input.current!.value = String(value ?? "");
  }, [value]);
  const commit = (field: HTMLInputElement): void => {
    if (field.validity.badInput) field.reportValidity();
    else onChange(field.value === "" ? undefined : field.valueAsNumber);
  };
  return (
    <label class="field" title={hint}>
      <span>{label}</span>
      <input
        ref={input}
        type="number"
        min={min}
        step={fractional ? "any" : 1}
        placeholder={String(placeholder)}
        onChange={(event) => commit(event.currentTarget)}
      />
    </label>
  );
}

export function CheckField({ label, hint, value, onChange }: FieldProps<boolean>): JSX.Element {
  return (
    <label class="field check" title={hint}>
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
    </label>
  );
}
