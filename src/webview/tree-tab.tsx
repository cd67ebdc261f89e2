import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Diagram, type DiagramProps } from "./diagram/diagram";
import { Overview } from "./diagram/overview";
import { ViewMenu } from "./diagram/view-menu";
import { closeInspector } from "./inspector/close-inspector";
import { Inspector } from "./inspector/inspector";
import { useSteadyDiagram } from "./inspector/use-steady-diagram";
import { Notes } from "./messages";
import { SavedNode } from "./saved-node";
import { SearchBox } from "./search/search-box";
import { useSearch } from "./search/use-search";
import type { TabProps } from "./session";
import { StatusBar } from "./status-bar";
import { ProvisionalMark } from "./provisional-mark";
import { Decisions } from "./steer/decisions";
import { TestedTree } from "./test-set/node-sides";
import { useTrace } from "./what-if/use-trace";
import { whatIf } from "./what-if/what-if";
import { WhatIfButton, WhatIfPanel } from "./what-if/what-if-panel";
import { ModelNode } from "./model/model-node";

/** A tree with fewer leaves is its own overview. */
const LEAST_OVERVIEW_LEAVES = 9;

export function TreeTab({ session, source }: TabProps): JSX.Element {
  const place = session.diagram.selected.value;
  const steady = useSteadyDiagram(session.diagram);
  const { trace, emphasis } = useTrace(session);
  const search = useSearch({ session, source });
  const hasRows = session.hasRows.value;
  const Details = session.model.value ? ModelNode : hasRows ? Inspector : SavedNode;
  const { overview, showsData } = session.diagram.look.value;
  const hasOverview = overview ? overview === "large" : source.summary.leaves >= LEAST_OVERVIEW_LEAVES;
  const fetchCharts = useMemo<DiagramProps["fetchCharts"]>(
    () => (showsData && hasRows ? (ids) => session.query("splitCharts", { ids }) : undefined),
    [showsData, hasRows],
  );
  const closeOnEscape = ({ key, target }: KeyboardEvent): void => {
    // Other panels have their own use for the key.
    if (key === "Escape" && place !== undefined && (target as Element).closest(".viewport, .inspector"))
      closeInspector(session);
  };
  const select: DiagramProps["onSelect"] = ({ id }) => {
    steady.onSelect();
    void session.host.select(source.revision, id);
  };
  return (
    <TestedTree.Provider value={{ session, source }}>
      <Notes notes={source.summary.notes} session={session} />
      <div class="panes with-inspector" {...steady.panes} onKeyDown={closeOnEscape}>
        <div class={emphasis ? "diagram-pane tracing" : "diagram-pane"}>
          {whatIf.isOpen.value && <WhatIfPanel session={session} source={source} trace={trace} />}
          <Diagram
            source={source}
            model={session.diagram}
            emphasis={emphasis}
            found={search.found}
            onSelect={select}
            fetchCharts={fetchCharts}
          >
            <SearchBox search={search} />
            {source.summary.provisional ? (
              <ProvisionalMark />
            ) : (
              <>
                <WhatIfButton session={session} />
                <Decisions session={session} source={source} />
              </>
            )}
            {hasOverview && (
              <Overview key={overview} session={session} source={source} isLarge={overview === "large"} />
            )}
            <ViewMenu model={session.diagram} hasRows={hasRows} />
          </Diagram>
        </div>
        {place !== undefined && <Details session={session} source={source} place={place} />}
      </div>
      <StatusBar session={session} source={source} />
    </TestedTree.Provider>
  );
}
