import "../../../media/styles/steer.css";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { countOf, formatScore } from "../../wording/format";
import type { Steer } from "../../model/steering";
import { columnNamed, wordCut } from "../../wording/tree";
import type { Inspection } from "../inspector/use-inspection";
import { pathOf, placeOf, steer } from "./steering";

const LEVEL_LIMIT = 4;

/** What can be decided about the inspected node. It keeps one height, so that nothing moves under a dragged cut. */
export function SteerBar({ inspection }: { inspection: Inspection }): JSX.Element {
  const { session, tree, detail, ranking, trial, isTrying, typed } = inspection;
  const { node, path } = detail.answer ?? {};
  const decision = node?.forced?.steer;

  const decide = (action?: Steer["action"]): void => {
    if (action !== "leaf") session.diagram.setOpen([[placeOf(path!), true]]);
    steer(session, [decision], action && { path: pathOf(path!), action });
  };

  const isReady = node !== undefined && !tree.provisional;
  const canUse = isReady && isTrying && !typed.loading && !typed.problem && trial!.children.every(({ rows }) => rows);
  // A click may come before the figures of what was just typed.
  const [isWaiting, setWaiting] = useState(false);
  useEffect(() => {
    if (!isWaiting || typed.loading) return;
    setWaiting(false);
    if (canUse) decide(trial!.node.split);
  }, [isWaiting, typed.loading]);
  const canGrow = isReady && node.stop !== "pure" && ranking.answer?.rivals.length !== 0;
  const offer = wordOffer(inspection);
  return (
    <footer class="steer-bar" role="group" aria-label="Steer">
      <p class="remark" title={offer}>
        {offer}
      </p>
      <div>
        <button
          class="action primary"
          disabled={!canUse && !(isReady && typed.loading)}
          onClick={() => (canUse ? decide(trial!.node.split) : setWaiting(true))}
        >
          Use this split
        </button>
        {node && !node.split ? (
          <button
            class="action"
            title="Make the best split here, whatever pruning and the limits on depth and leaves say"
            disabled={!canGrow}
            onClick={() => decide("grow")}
          >
            Grow further
          </button>
        ) : (
          <button class="action" disabled={!isReady} onClick={() => decide("leaf")}>
            Make it a leaf
          </button>
        )}
        {decision !== undefined && (
          <button class="action" title="Let the criterion decide here again" onClick={() => decide()}>
            Release
          </button>
        )}
      </div>
    </footer>
  );
}

function wordOffer({ tree, detail: { answer }, ranking, trial, isTrying }: Inspection): string {
  if (answer?.node.stop === "pure") return "These rows are all alike, so there is nothing to steer.";
  if (!answer || !trial || !isTrying) {
    const cost = answer?.node.forced?.gainGivenUp;
    if (cost !== undefined) return `This node gives up ${cost === 0 ? "no" : `${formatScore(cost)} of`} gain.`;
    if (ranking.answer?.rivals.length === 0) {
      const least = tree.limits.minSamplesLeaf;
      return least > 1
        ? `No split leaves ${countOf(least, "row")} in each child. Lower that in Options.`
        : "No column can split these rows.";
    }
    return "To steer, pick a rival split, move the cut or regroup categories.";
  }
  if (trial.children.some(({ rows }) => rows === 0)) return "A branch would have no rows. Try another cut.";
  const { split, gain = 0 } = trial.node;
  const now = answer.node.gain === undefined ? "" : ` (now ${formatScore(answer.node.gain)})`;
  return `Gain ${formatScore(gain)}${now} with ${wordCut(split!, columnNamed(tree, split!.column), LEVEL_LIMIT)}`;
}
