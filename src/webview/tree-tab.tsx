import type { JSX } from "preact";
import { Diagram, type DiagramProps } from "./diagram/diagram";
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

export function TreeTab({ session, source }: TabProps): JSX.Element {
  const place = session.diagram.selected.value;
  const steady = useSteadyDiagram(session.diagram);
  const { trace, emphasis } = useTrace(session);
  const search = useSearch({ session, source });
  const Details = session.hasRows.value ? Inspector : SavedNode;
  const select: DiagramProps["onSelect"] = ({ id }) => {
    steady.onSelect();
    void session.host.select(source.revision, id);
  };
  return (
    <TestedTree.Provider value={{ session, source }}>
      <Notes notes={source.summary.notes} session={session} />
      <div class="panes with-inspector" {...steady.panes}>
        <div class={emphasis ? "diagram-pane tracing" : "diagram-pane"}>
          {whatIf.isOpen.value && <WhatIfPanel session={session} source={source} trace={trace} />}
          <Diagram source={source} model={session.diagram} emphasis={emphasis} found={search.found} onSelect={select}>
            <SearchBox search={search} />
            {source.summary.provisional ? (
              <ProvisionalMark />
            ) : (
              <>
                <WhatIfButton session={session} />
                <Decisions session={session} source={source} />
              </>
            )}
          </Diagram>
        </div>
        {place !== undefined && <Details session={session} source={source} place={place} />}
      </div>
      <StatusBar session={session} source={source} />
    </TestedTree.Provider>
  );
}
