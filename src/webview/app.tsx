import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Diagram } from "./diagram/diagram";
import { Busy, Notes, Problem } from "./messages";
import type { NodeSource } from "./node-source";
import type { Session } from "./session";
import { StatusBar } from "./status-bar";
import { Toolbar } from "./toolbar/toolbar";

export function App({ session }: { session: Session }): JSX.Element {
  const { host, refit } = session;
  const { fileName, table, busy, problem } = session.state.value;
  const source = session.source.value;
  return (
    <>
      {table && <Toolbar table={table} tree={source?.summary} recipe={session.recipe.value} onChange={refit} />}
      {problem && <Problem message={problem} onDismiss={() => host.dismissProblem()} />}
      <main aria-busy={Boolean(busy)}>
        {source ? <TreeView session={session} source={source} /> : <p class="empty">{fileName}</p>}
        {busy && <Busy {...busy} onCancel={() => host.cancel()} />}
      </main>
    </>
  );
}

function TreeView({ session, source }: { session: Session; source: NodeSource }): JSX.Element {
  const [error, retry] = useErrorBoundary();
  if (error)
    return (
      <Problem message={`The tree could not be drawn: ${error.message} Dismiss this to try again.`} onDismiss={retry} />
    );
  const include = (column: string): void =>
    session.refit({ include: [...(session.recipe.value?.include ?? []), column] });
  return (
    <>
      <Notes notes={source.summary.notes} onInclude={include} />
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
