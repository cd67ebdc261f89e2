import "../../../media/styles/steer.css";
import type { JSX } from "preact";
import { countOf, formatCount } from "../../wording/format";
import { wordSteer } from "../../wording/steering";
import type { TreeSummary } from "../../model/tree";
import { wordValidated } from "../../wording/scores";
import { wordTrainingScore } from "../../wording/tree";
import type { TabProps } from "../session";
import { Icon, IconButton } from "../ui/controls";
import { Popover } from "../ui/popover";
import { presentPath } from "./present-path";
import { placeOf, shownSteering, steer } from "./steering";

/** Lists the decisions behind a steered tree, and says what they do to its score. */
export function Decisions({ session, source }: TabProps): JSX.Element | null {
  const tree = source.summary;
  const steering = shownSteering(session).map((each, index) => ({ ...each, path: presentPath(source, each, index) }));
  if (steering.length === 0) return null;
  const unapplied = new Map(tree.notes.filter(({ kind }) => kind === "steering").map((note) => [note.steer, note]));
  const count =
    countOf(steering.length, "decision") + (unapplied.size > 0 ? `, ${formatCount(unapplied.size)} not applied` : "");
  const face = (
    <>
      <Icon name={unapplied.size > 0 ? "warning" : "pinned"} /> {count}
    </>
  );
  return (
    <div class="steered">
      <Popover label={count} face={face}>
        <ol class="decisions">
          {steering.map((decision, index) => (
            <li>
              <Icon name={unapplied.has(index) ? "warning" : "pinned"} />
              {unapplied.has(index) ? (
                <p>{unapplied.get(index)!.message}</p>
              ) : (
                <button
                  class="link"
                  title="Show this node"
                  onClick={() => session.diagram.reveal(placeOf(decision.path))}
                >
                  Your {wordSteer(decision, tree.columns)}
                </button>
              )}
              <IconButton icon="close" label={`Remove decision ${index + 1}`} onClick={() => steer(session, [index])} />
            </li>
          ))}
        </ol>
        {steering.length > 1 && (
          <button class="link" onClick={() => steer(session, [...steering.keys()])}>
            Remove all
          </button>
        )}
        <p class="split-status">
          {unapplied.size < steering.length
            ? wordSteeredScore(tree)
            : "No decision applies, so this is the tree's own fit."}
        </p>
      </Popover>
    </div>
  );
}

function wordSteeredScore(tree: TreeSummary): string {
  const before = tree.validationBeforeSteering;
  const now = `Your choices saw every row, so this tree has only its ${wordTrainingScore(tree)}, which flatters it.`;
  return before ? `${now} Before steering: ${wordValidated(before, tree)}.` : now;
}
