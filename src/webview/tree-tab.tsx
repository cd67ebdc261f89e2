import type { JSX } from "preact";
import { Diagram } from "./diagram/diagram";
import { Notes } from "./messages";
import type { TabProps } from "./session";
import { StatusBar } from "./status-bar";

export function TreeTab({ session, source }: TabProps): JSX.Element {
  return (
    <>
      <Notes notes={source.summary.notes} session={session} />
      <div class="panes">
        <Diagram
          source={source}
          model={session.diagram}
          onSelect={({ id }) => session.host.select(source.revision, id)}
        />
      </div>
      <StatusBar source={source} />
    </>
  );
}
