import "../../../media/styles/toolbar.css";
import type { JSX } from "preact";
import type { ModelView } from "../../protocol/ensemble";
import { countOf } from "../../wording/format";
import type { Session } from "../session";
import { Icon, IconButton, NumberField } from "../ui/controls";
import type { Stepping } from "./stepping";

/** Few enough to read at a glance. */
const SUMMARY_LEAVES = 8;

interface Props {
  session: Session;
  model: ModelView;
  stepping: Stepping;
}

export function ModelToolbar({ session: { host, tab }, model, stepping: { tree, goTo } }: Props): JSX.Element {
  const { title, treeCount, part, table } = model;
  const summarise = (leaves: number = SUMMARY_LEAVES): void => {
    tab.value = "tree";
    void host.showPart({ summaryLeaves: leaves });
  };
  return (
    <header class="toolbar model-toolbar">
      <p>
        <b>{title}</b> {treeCount > 1 && <span class="soft">{countOf(treeCount, "tree")}</span>}
      </p>
      {tree !== undefined && treeCount > 1 && tab.value === "tree" && (
        <div>
          <NumberField
            label="Tree"
            hint="Trees are numbered from 0"
            value={tree}
            placeholder={0}
            min={0}
            onChange={(next) => goTo(next ?? 0)}
          />
          <IconButton
            icon="chevron-left"
            label="Previous tree ( [ )"
            disabled={tree === 0}
            onClick={() => goTo(tree - 1)}
          />
          <IconButton
            icon="chevron-right"
            label="Next tree ( ] )"
            disabled={tree === treeCount - 1}
            onClick={() => goTo(tree + 1)}
          />
        </div>
      )}
      {"summaryLeaves" in part && (
        <NumberField
          label="Most leaves"
          value={part.summaryLeaves}
          placeholder={SUMMARY_LEAVES}
          min={2}
          onChange={summarise}
        />
      )}
      <div class="actions">
        <button class="quiet" title={table && "Attach another table"} onClick={() => void host.attachTable()}>
          <Icon name="table" /> {table?.name ?? "Attach a table"}
        </button>
        {table && <IconButton icon="close" label="Detach the table" onClick={() => void host.detachTable()} />}
        {tree === undefined ? (
          <button class="quiet" onClick={() => goTo(0)}>
            <Icon name="arrow-left" /> Back to the model
          </button>
        ) : (
          <button class="quiet" title="Fit a small tree to the model's predictions" onClick={() => summarise()}>
            <Icon name="type-hierarchy-sub" /> Summarise it with one tree
          </button>
        )}
      </div>
    </header>
  );
}
