import type { JSX } from "preact";
import { arithmeticToMarkdown } from "../../export/markdown-arithmetic";
import { arithmeticOf, type Step } from "../../wording/arithmetic";
import { formatScore } from "../../wording/format";
import type { NodeDetail, Trial } from "../../protocol/inspection";
import { columnNamed, criterionOf, wordCut, wordMissing } from "../../wording/tree";
import { Section } from "./section";
import { isSameSplit, type Inspection } from "./use-inspection";

const LEVEL_LIMIT = 4;

export function Arithmetic(inspection: Inspection): JSX.Element {
  const { session, tree, column, profile } = inspection;
  const detail = inspection.detail.answer;
  const awaitsTrial = column !== undefined && !profile.answer && !profile.problem && detail?.node.split;
  const trial = inspection.trial ?? (awaitsTrial ? undefined : detail);
  const copy = (): void => void session.host.copy(arithmeticToMarkdown(trial!, detail!, tree));
  const actions = (
    <>
      <span class="remark" title={criterionOf(tree).summary}>
        {criterionOf(tree).label}
      </span>
      <button class="link" disabled={!detail || !trial} onClick={copy}>
        Copy as Markdown
      </button>
    </>
  );
  return (
    <Section title="Arithmetic" actions={actions} problem={inspection.detail.problem}>
      {detail && trial && (
        <>
          <SplitStatus inspection={inspection} detail={detail} trial={trial} />
          <Steps steps={arithmeticOf(trial, tree, detail)} />
          {trial.node.split && <p class="remark">{wordMissing(trial.node.split)}</p>}
        </>
      )}
    </Section>
  );
}

/** Says which split the figures describe. It is always shown, so that the layout holds still while a cut is dragged. */
function SplitStatus({
  inspection,
  detail,
  trial,
}: {
  inspection: Inspection;
  detail: NodeDetail;
  trial: Trial;
}): JSX.Element {
  const { tree, isTrying, ranking, explore } = inspection;
  const { split } = trial.node;
  const cut = split && wordCut(split, columnNamed(tree, split.column), LEVEL_LIMIT);
  const isBest = !detail.node.split && isSameSplit(split, ranking.answer?.rivals.at(0)?.condition);
  const lead = isBest ? "Best split, not made:" : isTrying ? "Trying" : "The tree's split:";
  return (
    <>
      {cut && (
        <p class={isTrying ? "split-status trying" : "split-status"}>
          <span title={cut}>
            {lead} <b>{cut}</b>
          </span>
          {isTrying && !isBest && (
            <button class="link" onClick={() => explore(undefined)}>
              {detail.node.split ? "Back to the tree's split" : "Back to the best"}
            </button>
          )}
        </p>
      )}
    </>
  );
}

function Steps({ steps }: { steps: Step[] }): JSX.Element {
  const longest = Math.max(...steps.map(({ bar }) => bar?.[1] ?? 0)) || 1;
  const percent = (length: number): string => `${(100 * length) / longest}%`;
  const widest = Math.max(...steps.map(({ value = 0 }) => formatScore(value).length));
  return (
    <dl class="steps" style={{ "--figure-width": `${Math.max(9, widest)}ch` }}>
      {steps.map(({ kind, label, working, value, bar }) => (
        <div class={bar ? kind : `${kind} inline`}>
          <dt title={label}>{label}</dt>{" "}
          <dd class="working">
            {working.map((line) => (
              <span>{line} </span>
            ))}
          </dd>
          {bar && (
            <dd class="track" aria-hidden="true">
              {value !== 0 && <span style={{ left: percent(bar[0]), width: percent(bar[1] - bar[0]) }} />}
            </dd>
          )}
          {value !== undefined && <dd class="value">{formatScore(value)}</dd>}
        </div>
      ))}
    </dl>
  );
}
