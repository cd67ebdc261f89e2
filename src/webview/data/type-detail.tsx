import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { PreviewColumn } from "../../protocol/data-profile";
import { inBandOrder } from "../../wording/band-order";
import { oneLine } from "../../wording/format";
import type { Session } from "../session";
import { withType } from "./change-reading";

export type DetailKind = "order" | "pattern";

/** A type that needs more than its name. */
export interface Detail {
  kind: DetailKind;
  column: PreviewColumn;
}

interface TypeDetailProps {
  session: Session;
  detail: Detail;
  onClose: () => void;
}

/** Asks for a column's order of categories or its date pattern. The file is read again only when that is complete. */
export function TypeDetail({ session, detail: { kind, column }, onClose }: TypeDetailProps): JSX.Element {
  const given = session.read.value.types?.find((override) => override.column === column.name);
  const [order, setOrder] = useState(given?.order ?? []);
  const [pattern, setPattern] = useState(given?.pattern ?? "");
  const form = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => form.current!.querySelector<HTMLElement>("input, button")!.focus(), []);
  const apply = (event: Event): void => {
    event.preventDefault();
    const override =
      kind === "order" ? { type: "category" as const, order } : { type: "date" as const, pattern: pattern.trim() };
    session.reread(withType(session.read.value, column.name, override));
    onClose();
  };
  return (
    <form
      ref={form}
      class="type-detail"
      aria-label={`${kind === "order" ? "Order" : "Date pattern"} of ${column.name}`}
      onSubmit={apply}
      onKeyDown={({ key }) => key === "Escape" && onClose()}
    >
      {kind === "order" ? (
        <OrderPicker column={column} order={order} onChange={setOrder} />
      ) : (
        <>
          <p>
            How are the dates in <b>{column.name}</b> written? Use yyyy, MM or MMM, dd, HH, mm and ss, and put other
            letters in single quotes.
          </p>
          <label class="field">
            <input
              type="text"
              aria-label="Date pattern"
              placeholder="dd.MM.yyyy HH'h'mm"
              value={pattern}
              onInput={(event) => setPattern(event.currentTarget.value)}
            />
          </label>
        </>
      )}
      <button
        type="submit"
        class="action primary"
        disabled={kind === "order" ? order.length < 2 : pattern.trim() === ""}
      >
        Apply
      </button>
      <button type="button" class="link" onClick={onClose}>
        Cancel
      </button>
    </form>
  );
}

interface OrderPickerProps {
  column: PreviewColumn;
  order: string[];
  onChange: (order: string[]) => void;
}

function OrderPicker({ column, order, onChange }: OrderPickerProps): JSX.Element {
  const [levels] = useState(() => (order.length > 0 ? (column.levels ?? order) : inBandOrder(column.levels!)));
  const toggle = (level: string): void =>
    onChange(order.includes(level) ? order.filter((other) => other !== level) : [...order, level]);
  return (
    <>
      <p>
        Click the categories of <b>{column.name}</b> from lowest to highest. Any that you leave out count as missing.
      </p>
      {levels.map((level) => (
        <button type="button" class="rank" aria-pressed={order.includes(level)} onClick={() => toggle(level)}>
          <span>{order.indexOf(level) + 1 || "–"}</span> {oneLine(level)}
        </button>
      ))}
    </>
  );
}
