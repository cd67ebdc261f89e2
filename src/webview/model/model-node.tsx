import type { JSX } from "preact";
import { positionsOf, type Place } from "../../diagram/unfold";
import type { Condition } from "../../model/condition";
import { formatScore } from "../../wording/format";
import { columnNamed, wordCut } from "../../wording/tree";
import { CloseInspector } from "../inspector/close-inspector";
import { Rows } from "../inspector/rows";
import { Section } from "../inspector/section";
import { current } from "../inspector/use-inspection";
import { NodeFigures } from "../node-figures";
import type { TabProps } from "../session";
import { useQuery } from "../use-query";

const LEVEL_LIMIT = 4;

/** The inspector of a model's node: what its file stores and, with a table, the rows there and a single tree's rivals. */
export function ModelNode({ session, source, place }: TabProps & { place: Place }): JSX.Element | null {
  if (!source.atPlace(place)) return null;
  const { table, kind, part } = session.model.value!;
  const positions = positionsOf(place);
  const id = positions.reduce((above, position) => source.at(above)!.children[position], 0);
  const hasRivals = table?.target !== undefined && kind === "tree" && "tree" in part;
  return (
    <aside class="inspector saved-node model-node" aria-label="Inspector">
      <CloseInspector session={session} />
      <NodeFigures source={source} id={id} />
      {hasRivals && <Rivals session={session} source={source} positions={positions} own={source.at(id)!.split} />}
      {table ? (
        <Rows session={session} positions={positions} />
      ) : (
        <p class="remark">
          <button class="link" onClick={() => void session.host.attachTable()}>
            Attach a table
          </button>{" "}
          to see the rows that reach this node.
        </p>
      )}
    </aside>
  );
}

/** Our search on the table's rows, with the model's own split in its place among the results. */
function Rivals({ session, source, positions, own }: TabProps & { positions: number[]; own?: Condition }): JSX.Element {
  const { answer, problem } = current(useQuery(session, "modelRivals", { positions }));
  const { rivals = [], ownGain } = answer ?? {};
  const all = [...(own && ownGain !== undefined ? [{ condition: own, gain: ownGain }] : []), ...rivals];
  // The model's split comes first among equals, whatever the rounding.
  const ranked = all.toSorted((a, b) => Number(b.gain.toPrecision(10)) - Number(a.gain.toPrecision(10)));
  const table = (
    <table class="figures">
      <thead>
        <tr>
          <th class="name">Each column's best cut of this table</th>
          <th>Gain, {answer?.criterion}</th>
        </tr>
      </thead>
      <tbody>
        {ranked.map(({ condition, gain }) => {
          const cut = wordCut(condition, columnNamed(source.summary, condition.column), LEVEL_LIMIT);
          return (
            <tr>
              <td class="name" title={cut}>
                {condition === own && <span class="badge">model's</span>} {cut}
              </td>
              <td>{formatScore(gain)}</td>
            </tr>
          );
        })}
      </tbody>
    </table>
  );
  return (
    <Section title="Rival splits" problem={problem}>
      {answer && (rivals.length > 0 ? table : <p class="remark">No split of the table's rows here gains anything.</p>)}
    </Section>
  );
}
