import type { JSX } from "preact";
import { Diagram } from "./diagram/diagram";
import { Inspector } from "./inspector/inspector";
import { Notes } from "./messages";
import type { TabProps } from "./session";
import { StatusBar } from "./status-bar";
import { ProvisionalMark } from "./provisional-mark";
import { TestedTree } from "./test-set/node-sides";

export function TreeTab({ session, source }: TabProps): JSX.Element {
  const place = session.diagram.selected.value;
  return (
    <TestedTree.Provider value={{ session, source }}>
      <Notes notes={source.summary.notes} session={session} />
      <div class="panes with-inspector">
        <Diagram
          source={source}
          model={session.diagram}
          onSelect={({ id }) => session.host.select(source.revision, id)}
        />
        {source.summary.provisional && <ProvisionalMark />}
        {place !== undefined && <Inspector session={session} source={source} place={place} />}
      </div>
      <StatusBar session={session} source={source} />
    </TestedTree.Provider>
  );
}
