import "../../../media/styles/compare.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { isFolded, placeAt, type ShownNode } from "../../diagram/unfold";
import type { ComparedNode, Comparison, NodeAddress } from "../../protocol/comparison";
import { Diagram } from "../diagram/diagram";
import { DiagramModel } from "../diagram/model";
import type { Emphasis } from "../diagram/stage";
import { Problem } from "../messages";
import { NodeSource } from "../node-source";
import { ScoreNotes } from "../score/score-notes";
import type { Session, TabProps } from "../session";
import { Icon } from "../ui/controls";
import { useQuery } from "../use-query";
import { Details } from "./details";
import { PaneChoices } from "./pane-choices";
import { PaneHeader, SavedPaneHeader } from "./pane-header";

/** A narrower pane has room for a fork and its children, but not for its parent too. */
const ROOMY_PANE = 380;

export function CompareTab({ session, source }: TabProps): JSX.Element {
  const choices = new PaneChoices(session, source.summary);
  const isBesideSaved = session.state.value.data.kind === "changed";
  const panes = isBesideSaved ? [{}, {}] : choices.panes;
  const { answer, problem, loading, done } = useQuery(session, "compare", { panes });
  const sources = useMemo(() => (answer ? sourcesOf(session, answer) : []), [session, answer]);
  // Linked panes must all grow the same way.
  const [model] = useState(() => new DiagramModel({ look: { direction: "down" } }));
  const [picked, setPicked] = useState<{ comparison: Comparison; address: NodeAddress }>();
  const row = useRef<HTMLDivElement>(null);

  const goToFork = (index: number): void => {
    const { path, ...address } = answer!.forks[index] ?? { pane: 0, id: 0, path: [] };
    const place = placeAt(path);
    model.frame(place, row.current!.clientWidth / answer!.trees.length >= ROOMY_PANE ? 1 : 0);
    model.selected.value = place;
    setPicked({ comparison: answer!, address });
  };
  useLayoutEffect(() => answer && goToFork(0), [answer]);

  const address = !loading && picked?.comparison === answer ? picked?.address : undefined;
  const decision = useQuery(session, "decision", address && { panes: answer!.panes, ...address });
  const isApart = (pane: number): boolean => decision.answer?.panes.includes(pane) === false;

  const [finding, ...moreFindings] = answer?.findings ?? [];
  return (
    <div class="compare" aria-busy={loading}>
      <ScoreNotes session={session} source={source} />
      <div class="findings">
        <p role="status">
          {loading ? (
            <>
              Fitting the trees… <progress aria-label="Fitting the trees" value={done} />
            </>
          ) : (
            <>
              <strong>{finding}</strong> {moreFindings.join(" ")}
            </>
          )}
        </p>
        {!isBesideSaved && (
          <button class="quiet" disabled={!choices.canAdd} onClick={() => choices.add()}>
            <Icon name="add" />
            Add a tree
          </button>
        )}
      </div>
      {problem && <Problem message={problem} />}
      <div class="panes" ref={row}>
        {panes.map((_, pane) => (
          <section class={isApart(pane) ? "compared apart" : "compared"} aria-label={`Tree ${pane + 1}`}>
            {isBesideSaved ? (
              <SavedPaneHeader index={pane} />
            ) : (
              <PaneHeader choices={choices} index={pane} tree={source.summary} recipe={session.recipe.value!} />
            )}
            {isApart(pane) && <p class="aside">Parted from the others higher up</p>}
            {answer && sources[pane] && (
              <Diagram
                source={sources[pane]}
                model={model}
                emphasis={answer.forkCount > 0 ? emphasisOf : undefined}
                onSelect={({ id }) => setPicked({ comparison: answer, address: { pane, id } })}
              />
            )}
          </section>
        ))}
      </div>
      <Details session={session} comparison={loading ? undefined : answer} decision={decision} onFork={goToFork} />
    </div>
  );
}

function emphasisOf(shown: ShownNode): Emphasis | undefined {
  const { alignment } = shown.node as ComparedNode;
  if (alignment === "fork") return "highlighted";
  // A folded node stands for all that it hides.
  return alignment === "shared" || (alignment === "above-fork" && !isFolded(shown)) ? "muted" : undefined;
}

function sourcesOf(session: Session, { panes, trees }: Comparison): NodeSource[] {
  const revision = session.revision.peek()!;
  return trees.map(
    (tree, pane) =>
      new NodeSource({ ...tree, revision }, async (ids) => {
        if (session.revision.peek() !== revision) throw new Error("That tree has been replaced.");
        return session.query("comparedNodes", { panes, pane, ids });
      }),
  );
}
