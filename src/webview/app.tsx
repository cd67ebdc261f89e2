import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Busy, Problem } from "./messages";
import type { Session, TabProps } from "./session";
import { TabList, TABS } from "./tabs";
import { Toolbar } from "./toolbar/toolbar";

export function App({ session }: { session: Session }): JSX.Element {
  const { host, refit } = session;
  const { fileName, table, busy, problem } = session.state.value;
  const source = session.source.value;
  return (
    <>
      {table && <Toolbar table={table} tree={source?.summary} recipe={session.recipe.value} onChange={refit} />}
      {source && <TabList tab={session.tab} />}
      {problem && <Problem message={problem} onDismiss={() => host.dismissProblem()} />}
      <main aria-busy={Boolean(busy)}>
        {source ? (
          <OpenTab key={session.tab.value} session={session} source={source} />
        ) : (
          <p class="empty">{fileName}</p>
        )}
        {busy && <Busy {...busy} onCancel={() => host.cancel()} />}
      </main>
    </>
  );
}

function OpenTab(props: TabProps): JSX.Element {
  const [error, retry] = useErrorBoundary();
  const { Content } = TABS[props.session.tab.value];
  if (!error) return <Content {...props} />;
  return <Problem message={`This could not be drawn: ${error.message} Dismiss this to try again.`} onDismiss={retry} />;
}
