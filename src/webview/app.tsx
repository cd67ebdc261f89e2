import type { JSX } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { DataTab } from "./data/data-tab";
import { Busy, Problem } from "./messages";
import { DataBanner, NeedsRows } from "./data-status";
import type { Session, TabProps } from "./session";
import { TabList, TABS } from "./tabs";
import { Toolbar } from "./toolbar/toolbar";
import { ModelApp } from "./model/model-app";

export function App({ session }: { session: Session }): JSX.Element {
  const { host, refit } = session;
  const { fileName, table, draft, busy, problem, retry } = session.state.value;
  const source = session.source.value;
  const model = session.model.value;
  if (model && source) return <ModelApp session={session} source={source} model={model} />;
  const progress = busy && <Busy {...busy} onCancel={() => host.cancel()} />;
  return (
    <>
      {table && source && (
        <Toolbar table={table} tree={source.summary} recipe={session.recipe.value} onChange={refit} />
      )}
      {table && !source && <Toolbar table={table} onChange={({ target }) => target && session.start(target)} />}
      {source && (
        <nav class="tab-row">
          <TabList tab={session.tab} />
          {progress}
        </nav>
      )}
      <DataBanner session={session} />
      {problem && (
        <Problem message={problem} onDismiss={() => host.dismissProblem()}>
          {retry && (
            <button class="link" onClick={() => session.showFit(retry.recipe)}>
              {retry.label}
            </button>
          )}
        </Problem>
      )}
      <main aria-busy={Boolean(busy)} aria-label={source && TABS[session.tab.value as keyof typeof TABS].label}>
        <h1 class="spoken">{source ? `Decision tree for ${source.summary.target}` : fileName}</h1>
        {source || draft ? (
          <OpenTab key={source ? session.tab.value : "data"} session={session} source={source} />
        ) : (
          <p class="empty">{fileName}</p>
        )}
        {!source && progress}
      </main>
    </>
  );
}

/** Without a tree there is only the Data tab. */
function OpenTab({ session, source }: { session: Session } & Partial<TabProps>): JSX.Element {
  const [error, retry] = useErrorBoundary();
  const { Content } = TABS[session.tab.value as keyof typeof TABS];
  if (source && !session.hasRows.value && session.tab.value !== "tree") return <NeedsRows />;
  if (!error) return source ? <Content session={session} source={source} /> : <DataTab session={session} />;
  return <Problem message={`This could not be drawn: ${error.message} Dismiss this to try again.`} onDismiss={retry} />;
}
