import "../../../media/styles/test-set.css";
import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { classColor } from "../../diagram/palette";
import { countOf, formatCount, formatShare } from "../../wording/format";
import { pathTo } from "../../model/rule";
import type { NodeSide, NodeSides as Sides } from "../../protocol/test-set";
import type { TreeSummary } from "../../model/tree";
import { predictionName, wordMean } from "../../wording/tree";
import type { NodeSource } from "../node-source";
import type { TabProps } from "../session";
import { Swatch } from "../ui/controls";
import { useQuery } from "../use-query";

const MOST_CLASSES = 4;

/** Given around the main diagram. Other diagrams show other trees, which the test set was not sent down. */
export const TestedTree = createContext<TabProps | undefined>(undefined);

export function HoveredSides({ source, id }: { source: NodeSource; id: number }): JSX.Element | null {
  const tested = useContext(TestedTree);
  // While a new tree is being drawn, the node under the pointer is still the old tree's.
  if (tested?.source !== source) return null;
  const positions = pathTo(id, (ancestor) => source.at(ancestor)!).map(({ child }) => child);
  return <NodeSides {...tested} positions={positions} />;
}

/** A node's training and test figures side by side, if there is a test set. */
export function NodeSides({ session, source, positions }: TabProps & { positions: number[] }): JSX.Element | null {
  const { testSet } = session.state.value;
  const { answer, problem, loading } = useQuery(session, "testedNode", testSet && { positions, testKey: testSet.key });
  if (problem) return <p class="node-sides">No test figures: the Score tab says why.</p>;
  if (!answer) return null;
  const { training, test, warning, notes } = answer;
  const [remark, ...more] = [...(warning ? [warning] : []), ...notes.map(({ message }) => message)];
  return (
    <table class="node-sides" aria-label="Training and test" aria-busy={loading}>
      {remark && (
        <caption>
          Test set: {remark} {more.length > 0 && `The Score tab has ${countOf(more.length, "more note")}.`}
        </caption>
      )}
      <thead>
        <tr>
          <td />
          <th>Training</th>
          <th title={testSet!.name}>Test</th>
        </tr>
      </thead>
      <tbody>
        <tr>
          <th>Rows</th>
          <td>{formatCount(training.rows)}</td>
          <td>{formatCount(test.rows)}</td>
        </tr>
        <Outcomes sides={answer} tree={source.summary} />
      </tbody>
    </table>
  );
}

function Outcomes({ sides: { training, test }, tree }: { sides: Sides; tree: TreeSummary }): JSX.Element {
  const { classes } = tree;
  const cell = ({ values }: NodeSide, index: number): JSX.Element => {
    if (index >= values.length) return <td>–</td>;
    return <td>{classes ? formatShare(values[index]) : wordMean(values[index], tree)}</td>;
  };
  const size = (index: number): number => Math.max(training.values[index] ?? 0, test.values[index] ?? 0);
  const largest = [...(classes?.keys() ?? [0])].sort((a, b) => size(b) - size(a)).slice(0, MOST_CLASSES);
  return (
    <>
      {largest
        .sort((a, b) => a - b)
        .map((index) => (
          <tr>
            <th>
              {classes && <Swatch color={classColor(index)} />}
              {classes?.[index] ?? predictionName(tree).replace(/^./, (letter) => letter.toUpperCase())}
            </th>
            {cell(training, index)}
            {cell(test, index)}
          </tr>
        ))}
    </>
  );
}
