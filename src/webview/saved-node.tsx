import type { JSX } from "preact";
import { positionsOf, type Place } from "../diagram/unfold";
import { CloseInspector } from "./inspector/close-inspector";
import { NodeFigures } from "./node-figures";
import type { TabProps } from "./session";

/** Stands in for the inspector when there are no rows: all that the tree file records about a node. */
export function SavedNode({ session, source, place }: TabProps & { place: Place }): JSX.Element | null {
  if (!source.atPlace(place)) return null;
  const id = positionsOf(place).reduce((above, position) => source.at(above)!.children[position], 0);
  return (
    <aside class="inspector saved-node" aria-label="Inspector">
      <CloseInspector session={session} />
      <NodeFigures source={source} id={id} />
      <p class="remark">Rival splits, charts and steering need the rows that the tree was fitted to.</p>
    </aside>
  );
}
