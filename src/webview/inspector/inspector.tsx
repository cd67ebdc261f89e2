import "../../../media/styles/inspector.css";
import "../../../media/styles/inspector-figures.css";
import "../../../media/styles/inspector-charts.css";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { Place } from "../../diagram/unfold";
import { countOf, formatShare } from "../../wording/format";
import { wordRule } from "../../wording/rule";
import { wordHeading, wordOutcome } from "../../wording/tree";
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
import { useInspection } from "./use-inspection";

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
    held.current = {
      heading: wordHeading(node, tree, LEVEL_LIMIT),
      facts: `${countOf(node.rows, "row")}${share} · predicts ${wordOutcome(node, tree)}`,
      rule: wordRule(rule, tree.columns, LEVEL_LIMIT),
      isGone: node.depth < positions.length,
      isPure: node.stop === "pure",
    };
  }
  const shown = held.current;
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
        <SteeringRemark {...inspection} />
        <div class="stack">
          <NodeSides session={session} source={source} positions={positions} />
          <Arithmetic {...inspection} />
          {hasCurve && <ImpurityCurve {...inspection} />}
        </div>
        <div class="stack">
          {!shown?.isPure && <Rivals {...inspection} />}
          {!shown?.isPure && <Explorer {...inspection} />}
        </div>
        <StabilitySection {...inspection} />
        <Rows {...inspection} />
      </div>
      <SteerBar inspection={inspection} />
    </aside>
  );
}
