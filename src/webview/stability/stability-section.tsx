import "../../../media/styles/stability.css";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { countOf, formatCount, formatFigure, formatValue } from "../../wording/format";
import type { Condition } from "../../model/condition";
import { judgeStability, type Spread, type Stability, type Steadiness } from "../../protocol/stability";
import type { TreeSummary } from "../../model/tree";
import { columnNamed } from "../../wording/tree";
import { Section } from "../inspector/section";
import type { Inspection } from "../inspector/use-inspection";
import { Icon } from "../ui/controls";
import { useQuery } from "../use-query";

const FINDINGS: Record<Steadiness, { icon: string; text: string }> = {
  chance: { icon: "warning", text: "This split could be chance: shuffled targets gain as much too often." },
  fragile: { icon: "warning", text: "There is a pattern here, but its split often fails on other rows." },
  contested: { icon: "info", text: "There is a real pattern here, but other columns often win instead." },
  stable: { icon: "pass", text: "This split holds up: its column keeps winning, and it is beyond chance." },
};

/** On request, how the node's own split stands up to other samples of its rows. */
export function StabilitySection({ session, tree, positions, detail }: Inspection): JSX.Element | null {
  const key = `${session.revision.value}:${positions}`;
  const [askedFor, ask] = useState<string>();
  const isAsked = askedFor === key;
  const { answer, problem, loading, done } = useQuery(session, "stability", isAsked ? { positions } : undefined);
  const node = detail.answer?.node;
  if (node && !node.split) return null;
  const result = !loading && answer;
  // One button throughout, so that the keyboard's place is kept.
  const button = (
    <button class="link" disabled={!node} onClick={() => ask(isAsked ? undefined : key)}>
      {!isAsked ? "Test this split" : loading ? "Cancel" : "Hide"}
    </button>
  );
  return (
    <Section title="Stability" actions={button} problem={problem}>
      <div class="stability" aria-live="polite">
        {!isAsked && <p class="remark">Would other rows give the same split, and could it be chance?</p>}
        {loading && <progress aria-label="Resampling" value={done} />}
        {result && node?.split && <Findings stability={result} split={node.split} tree={tree} />}
      </div>
    </Section>
  );
}

interface FindingsProps {
  stability: Stability;
  split: Condition;
  tree: TreeSummary;
}

function Findings({ stability, split, tree }: FindingsProps): JSX.Element {
  const { rows, nodeRows, resamples, wins, rivals, threshold, gain, heldOut, shuffled } = stability;
  const { icon, text } = FINDINGS[judgeStability(stability)];
  const format = columnNamed(tree, split.column)?.format;
  const wordGain = (value: number): string => formatFigure(value, 3);
  const wordCut = (value: number): string => formatValue(value, format);
  return (
    <>
      <p class="finding">
        <Icon name={icon} /> {text}
      </p>
      <dl>
        <dt>Column wins</dt>
        <dd>
          <b>{split.column}</b> in {wins} of {countOf(resamples, "resample")}
          {rivals.length > 0 && <small>{rivals.map((rival) => `${rival.column} in ${rival.wins}`).join(", ")}</small>}
        </dd>
        {threshold && split.threshold !== undefined && (
          <>
            <dt>Threshold</dt>
            <dd>
              <b>{wordSpread(threshold, wordCut)}</b>
              <small>the tree cuts at {wordCut(split.threshold)}</small>
            </dd>
          </>
        )}
        {heldOut && (
          <>
            <dt>Held-out gain</dt>
            <dd>
              <b>{wordGain(heldOut.gain.median)}</b> ({wordSpread(heldOut.gain, wordGain)}), against {wordGain(gain)} in
              training
              <small>
                helped on the rows left out in {heldOut.helped} of {countOf(heldOut.trials, "resample")}
              </small>
            </dd>
          </>
        )}
        <dt>Gain by chance</dt>
        <dd>
          <b>{wordGain(shuffled.gain.median)}</b> ({wordSpread(shuffled.gain, wordGain)})
          <small>
            reached this split's gain in {shuffled.asGood} of {countOf(shuffled.trials, "shuffle")} of {tree.target}
          </small>
        </dd>
      </dl>
      <p class="remark">
        Ranges hold the middle 90% of results.
        {rows < nodeRows && ` From a random ${formatCount(rows)} of the node's ${countOf(nodeRows, "row")}.`}
      </p>
    </>
  );
}

function wordSpread({ low, high }: Spread, word: (value: number) => string): string {
  return low === high ? word(low) : `${word(low)} to ${word(high)}`;
}
