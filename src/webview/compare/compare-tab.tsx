import "../../../media/styles/compare.css";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { childPlace, ROOT, type ShownNode } from "../../export/unfold";
import type { ComparedNode, Comparison, NodeAddress } from "../../model/comparison";
import { Diagram } from "../diagram/diagram";
import { DiagramModel } from "../diagram/model";
import type { Emphasis } from "../diagram/stage";
import { Problem } from "../messages";
import { NodeSource } from "../node-source";
import type { Session, TabProps } from "../session";
import { Icon } from "../ui/controls";
import { useQuery } from "../use-query";
import { Details } from "./details";
import { PaneChoices } from "./pane-choices";
import { PaneHeader } from "./pane-header";

/** A narrower pane has room for a fork and its children, but not for its parent too. */
const ROOMY_PANE = 380;

export function CompareTab({ session, source }: TabProps): JSX.Element {
  const choices = new PaneChoices(session, source.summary);
  const { answer, problem, loading, done } = useQuery(session, "compare", { panes: choices.panes });
  const sources = useMemo(() => (answer ? sourcesOf(session, answer) : []), [session, answer]);
  const [model] = useState(() => new DiagramModel());
  const [picked, setPicked] = useState<{ comparison: Comparison; address: NodeAddress }>();
  const row = useRef<HTMLDivElement>(null);

  const goToFork = (index: number): void => {
    const { path, ...address } = answer!.forks[index] ?? { pane: 0, id: 0, path: [] };
    const place = path.reduce(childPlace, ROOT);
    model.frame(place, row.current!.clientWidth / answer!.trees.length >= ROOMY_PANE ? 1 : 0);
    model.selected.value = place;
    setPicked({ comparison: answer!, address });
  };
  useLayoutEffect(() => answer && goToFork(0), [answer]);

  const [finding, ...moreFindings] = answer?.findings ?? [];
  return (
    <div class="compare" aria-busy={loading}>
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
        <button class="quiet" disabled={!choices.canAdd} onClick={() => choices.add()}>
          <Icon name="add" />
          Add a tree
        </button>
      </div>
      {problem && <Problem message={problem} />}
      <div class="panes" ref={row}>
        {choices.panes.map((_, pane) => (
          <section class="compared" aria-label={`Tree ${pane + 1}`}>
            <PaneHeader choices={choices} index={pane} tree={source.summary} recipe={session.recipe.value!} />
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
      <Details
        session={session}
        comparison={loading ? undefined : answer}
        address={picked?.comparison === answer ? picked?.address : undefined}
        onFork={goToFork}
      />
    </div>
  );
}

function emphasisOf({ node }: ShownNode): Emphasis | undefined {
  const { standing } = node as ComparedNode;
  return standing && (standing === "fork" ? "highlighted" : "muted");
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
