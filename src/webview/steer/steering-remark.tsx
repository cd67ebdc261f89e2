import type { JSX } from "preact";
import { countOf } from "../../wording/format";
import { wordForced } from "../../wording/steering";
import type { Inspection } from "../inspector/use-inspection";
import { shownSteering } from "./steering";

/** What steering did to the inspected node. */
export function SteeringRemark({ session, tree, detail: { answer }, positions }: Inspection): JSX.Element | null {
  if (!answer) return null;
  const unapplied = new Set(tree.notes.map(({ steer }) => steer));
  const below = shownSteering(session).filter(
    ({ path }, index) =>
      !unapplied.has(index) &&
      path.length > positions.length &&
      positions.every((child, at) => path[at].child === child),
  );
  const held = `This split stays through refits and pruning, for ${countOf(below.length, "decision")} below it.`;
  const remark = wordForced(answer.node, tree) ?? (below.length > 0 && held);
  return remark ? <p class="callout">{remark}</p> : null;
}
