import "../../../media/styles/what-if.css";
import type { JSX } from "preact";
import { useEffect, useId } from "preact/hooks";
import type { Field, Trace } from "../../protocol/what-if";
import { hasLines } from "../data/row-place";
import type { TabProps } from "../session";
import { Icon, IconButton, NumberField } from "../ui/controls";
import { useQuery, type QueryState } from "../use-query";
import { Outcome } from "./outcome";
import { whatIf } from "./what-if";
import { ModelOutcome } from "../model/model-outcome";

export function WhatIfButton({ session }: Pick<TabProps, "session">): JSX.Element {
  const isOpen = whatIf.isOpen.value;
  return (
    <button
      class="quiet"
      title="Pick a row or type values, and see its path"
      aria-pressed={isOpen}
      onClick={() => (isOpen ? whatIf.close() : whatIf.open(session))}
    >
      <Icon name="beaker" /> Try a row
    </button>
  );
}

/** A field for each column that the tree asks about, under what it predicts for them. */
export function WhatIfPanel({ session, source, trace }: TabProps & { trace: QueryState<Trace> }): JSX.Element {
  const { summary: tree } = source;
  const fields = useQuery(session, "whatIfFields", {});
  const model = session.model.value;
  const picked = whatIf.picked.value;
  const { table } = session.state.value;
  const isUntouched = picked?.values === whatIf.values.value;
  const isAsPicked = isUntouched && picked.target === tree.target && picked.table === table;
  // The line may say something else once the file has been read again.
  useEffect(() => {
    if (isUntouched && !isAsPicked && session.hasLines.value) void whatIf.pick(session, picked.line);
  }, [table, tree.target]);
  const problem = whatIf.problem.value ?? trace.problem ?? fields.problem;
  const texts = new Map(whatIf.values.value.map(({ column, text }) => [column, text]));
  const asked = new Set(trace.answer?.turns.map(({ condition }) => condition.column));
  return (
    <aside class="what-if" aria-label="Try a row">
      <header>
        <h2>Try a row</h2>
        <IconButton icon="clear-all" label="Clear the values" onClick={() => whatIf.clear()} />
        <IconButton icon="close" label="Stop trying a row" onClick={() => whatIf.close()} />
      </header>
      {model && tree.imported && model.kind !== "tree" ? (
        <ModelOutcome
          session={session}
          model={model}
          tree={tree.imported.index}
          picked={isAsPicked ? picked : undefined}
        />
      ) : (
        <Outcome tree={tree} trace={trace} picked={isAsPicked ? picked : undefined} />
      )}
      <div class="what-if-fields">
        {session.hasLines.value && (
          <NumberField
            label={hasLines(session) ? "Row on line" : "Row number"}
            hint="Fills the fields from a row of the file"
            placeholder="none"
            min={1}
            value={isAsPicked ? picked.line : undefined}
            onChange={(line) => line !== undefined && void whatIf.pick(session, line)}
          />
        )}
        {problem && <p role="alert">{problem}</p>}
        <hr />
        {fields.answer?.map((field) => (
          <ValueField
            key={field.name}
            field={field}
            text={texts.get(field.name) ?? ""}
            isAsked={asked.has(field.name)}
            note={trace.answer?.notes.find(({ column }) => column === field.name)?.message}
          />
        ))}
        {fields.answer && (
          <p class="remark">
            {fields.answer.length > 0
              ? "A blank is a missing value. The path asks about the columns in bold."
              : "This tree is one leaf, so it asks about no column."}
          </p>
        )}
      </div>
    </aside>
  );
}

interface ValueFieldProps {
  field: Field;
  text: string;
  /** Whether the row's path asks about it. */
  isAsked: boolean;
  note?: string;
}

function ValueField({ field: { name, type, levels }, text, isAsked, note }: ValueFieldProps): JSX.Element {
  const list = useId();
  return (
    <>
      <label class={isAsked ? "field asked" : "field"} title={`${name}, a ${type}`}>
        <span>{name}</span>
        <input
          type="text"
          list={levels.length > 0 ? list : undefined}
          placeholder="missing"
          value={text}
          onInput={(event) => whatIf.type(name, event.currentTarget.value)}
        />
      </label>
      <datalist id={list}>
        {levels.map((level) => (
          <option value={level} />
        ))}
      </datalist>
      {note && <p class="field-note">{note}</p>}
    </>
  );
}
