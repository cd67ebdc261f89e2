import "../../../media/styles/inspector.css";
import "../../../media/styles/inspector-figures.css";
import "../../../media/styles/inspector-charts.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../diagram/unfold";
import { formatShare } from "../../wording/format";
import { wordFigure, wordSize, wordSpread, wordVerdict } from "../../wording/node";
import { wordRule } from "../../wording/rule";
import { wordSplit } from "../../wording/tree";
import type { TabProps } from "../session";
import { StabilitySection } from "../stability/stability-section";
import { SteerBar } from "../steer/steer-bar";
import { SteeringRemark } from "../steer/steering-remark";
import { NodeSides } from "../test-set/node-sides";
import { IconButton } from "../ui/controls";
import { inReadingOrder } from "../../wording/reading-order";
import { Arithmetic } from "./arithmetic";
import { CloseInspector } from "./close-inspector";
import { Explorer } from "./explorer";
import { ImpurityCurve } from "./impurity-curve";
import { Rivals } from "./rivals";
import { Rows } from "./rows";
import { ScatterSection } from "./scatter";
import { useInspection } from "./use-inspection";
import { wordWhy } from "./why";

const LEVEL_LIMIT = 8;

/** Why the selected node splits as it does, and what else it could have done. */
export function Inspector({ session, source, place }: TabProps & { place: Place }): JSX.Element {
  const inspection = useInspection(session, source, place);
  const { tree, positions, detail } = inspection;
  const [isWide, setWide] = useState(false);
  const wasWide = useRef(isWide);
  useEffect(() => {
    if (wasWide.current !== isWide) session.diagram.attend(place);
    wasWide.current = isWide;
  }, [isWide]);

  const held = useRef<{ heading: string; facts: string; rule: string; isGone: boolean; isPure: boolean }>(undefined);
  if (detail.answer) {
    const { node, rule } = detail.answer;
    const share = node.depth > 0 ? ` (${formatShare(node.rows / source.root.rows)} of all)` : "";
    const spread = wordSpread(node, tree);
    held.current = {
      heading: node.split ? wordSplit(node.split, tree, LEVEL_LIMIT) : `Predicts ${wordVerdict(node, tree)}`,
      facts: [wordSize(node) + share, wordFigure(node, tree), spread ? `spread ${spread}` : []].flat().join(" · "),
      rule: wordRule(rule, tree.columns, LEVEL_LIMIT),
      isGone: node.depth < positions.length,
      isPure: node.stop === "pure",
    };
  }
  const shown = held.current;
  const why = detail.answer && wordWhy(detail.answer, inspection.ranking.answer, tree);
  const lastWhy = useRef(why);
  if (why !== undefined || inspection.ranking.problem) lastWhy.current = why;
  const hasCurve = tree.classes?.length === 2 && !source.root.newton && !shown?.isPure;
  const copyRule = (): void => void (detail.answer && session.host.copy(wordRule(detail.answer.rule, tree.columns)));
  return (
    <aside class={isWide ? "inspector wide" : "inspector"} aria-label="Inspector">
      <header>
        <div>
          <h2 title={shown?.heading}>{shown?.heading ?? "Inspector"}</h2>
          <p class="remark">{shown?.facts}</p>
        </div>
        <IconButton
          icon={isWide ? "screen-normal" : "screen-full"}
          label={isWide ? "Shrink the inspector" : "Enlarge the inspector"}
          onClick={() => setWide(!isWide)}
        />
        <CloseInspector session={session} />
      </header>
      <div class="sections">
        {shown?.isGone && <p class="callout">This tree ends above the node you selected, so this is the leaf there.</p>}
        {shown && shown.rule !== wordRule([], []) && (
          <div class="node-rule">
            <p>
              <span class="remark">Where</span> {inReadingOrder(shown.rule)}
            </p>
            <IconButton icon="copy" label="Copy the rule" onClick={copyRule} />
          </div>
        )}
        <p class="why" aria-busy={why === undefined}>
          {lastWhy.current}
        </p>
        <SteeringRemark {...inspection} />
        <div class="stack">
          {!shown?.isPure && <Rivals {...inspection} />}
          {!shown?.isPure && <Explorer {...inspection} />}
        </div>
        <div class="stack">
          <Arithmetic {...inspection} />
          <NodeSides session={session} source={source} positions={positions} />
          {hasCurve && <ImpurityCurve {...inspection} />}
        </div>
        {!shown?.isPure && <ScatterSection {...inspection} />}
        <StabilitySection {...inspection} />
        <Rows {...inspection} />
      </div>
      <SteerBar inspection={inspection} />
    </aside>
  );
}
