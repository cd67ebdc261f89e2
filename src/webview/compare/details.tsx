import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Comparison, Decision } from "../../protocol/comparison";
import { formatCount } from "../../wording/format";
import type { Session } from "../session";
import { Legend } from "../status-bar";
import { IconButton } from "../ui/controls";
import type { QueryState } from "../use-query";
import { ChangedRowList } from "./changed-row-list";
import { DecisionTable } from "./decision-table";
import { Summary } from "./summary";

type Part = "decision" | "summary" | "rows";

interface DetailsProps {
  session: Session;
  /** Absent while the trees are being fitted. */
  comparison?: Comparison;
  /** At the selected node. */
  decision: QueryState<Decision>;
  onFork: (index: number) => void;
}

/** The panel under the trees. Its height does not follow its content, so the trees stay still. */
export function Details({ session, comparison, decision, onFork }: DetailsProps): JSX.Element {
  const [part, setPart] = useState<Part>("decision");
  const [isOpen, setOpen] = useState(true);
  const button = (name: Part, label: string, count?: number): JSX.Element => (
    <button
      aria-pressed={isOpen && part === name}
      onClick={() => {
        setPart(name);
        setOpen(true);
      }}
    >
      {label} {count !== undefined && <span class="badge">{formatCount(count)}</span>}
    </button>
  );
  return (
    <section class={isOpen ? "compare-details open" : "compare-details"} aria-label="Details of the comparison">
      <header>
        {button("decision", "Where they part", comparison?.forkCount)}
        {button("summary", "Summary")}
        {button("rows", "Rows that differ", comparison?.rowsChanged)}
        {comparison && <Legend tree={comparison.trees[0].summary} root={comparison.trees[0].topNodes[0]} />}
        <IconButton
          icon={isOpen ? "chevron-down" : "chevron-up"}
          label={isOpen ? "Hide the details" : "Show the details"}
          onClick={() => setOpen(!isOpen)}
        />
      </header>
      {isOpen && comparison && (
        <div class="content" key={part}>
          {part === "decision" && <DecisionTable comparison={comparison} decision={decision} onFork={onFork} />}
          {part === "summary" && <Summary trees={comparison.trees} />}
          {part === "rows" && <ChangedRowList session={session} comparison={comparison} />}
        </div>
      )}
    </section>
  );
}
