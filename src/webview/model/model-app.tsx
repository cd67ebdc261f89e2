import "../../../media/styles/model.css";
import type { JSX } from "preact";
import { useEffect, useErrorBoundary } from "preact/hooks";
import type { ModelView } from "../../protocol/ensemble";
import type { TabName } from "../../protocol/webview";
import { Busy, Problem } from "../messages";
import type { TabProps } from "../session";
import { TabList } from "../tabs";
import { TreeTab } from "../tree-tab";
import { whatIf } from "../what-if/what-if";
import { ColumnsTab } from "./columns-tab";
import { ModelScore } from "./model-score";
import { ModelToolbar } from "./model-toolbar";
import { useStepping } from "./stepping";
import { TreeList } from "./tree-list";

export interface ModelProps extends TabProps {
  model: ModelView;
}

const LABELS = { tree: { label: "Tree" }, columns: { label: "Columns" }, score: { label: "Score" } };

/** The page for another library's model. */
export function ModelApp(props: ModelProps): JSX.Element {
  const { session, source, model } = props;
  const { busy, problem } = session.state.value;
  const tab = session.tab.value;
  const [error, retry] = useErrorBoundary();
  const stepping = useStepping(props);
  // The line that a row came from is of the table before.
  useEffect(() => void (whatIf.picked.value = undefined), [model.key]);
  const content: Partial<Record<TabName, JSX.Element>> = {
    columns: <ColumnsTab {...props} />,
    score: <ModelScore {...props} />,
  };
  return (
    <>
      <ModelToolbar {...props} stepping={stepping} />
      <nav class="tab-row">
        <TabList tab={session.tab} tabs={LABELS} />
        {busy && <Busy {...busy} onCancel={() => session.host.cancel()} />}
      </nav>
      {problem && <Problem message={problem} onDismiss={() => session.host.dismissProblem()} />}
      <main aria-busy={Boolean(busy)}>
        <h1 class="spoken">{model.title}</h1>
        {error ? (
          <Problem message={`This could not be drawn: ${error.message} Dismiss this to try again.`} onDismiss={retry} />
        ) : (
          (content[tab] ?? (
            <div class="panes">
              {model.treeCount > 1 && stepping.tree !== undefined && <TreeList {...props} stepping={stepping} />}
              <div class="model-tree">
                <TreeTab session={session} source={source} />
              </div>
            </div>
          ))
        )}
      </main>
    </>
  );
}
