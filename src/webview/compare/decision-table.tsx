import type { JSX } from "preact";
import type { Comparison, Decision, Mark } from "../../protocol/comparison";
import { wordRank } from "../../wording/comparison";
import { countOf, formatCount, formatScore } from "../../wording/format";
import { Problem } from "../messages";
import { Icon } from "../ui/controls";
import type { QueryState } from "../use-query";
import { Stepper } from "../ui/pager";

interface DecisionTableProps {
  comparison: Comparison;
  decision: QueryState<Decision>;
  onFork: (index: number) => void;
}

/** Every tree's choice at one node, under every tree's criterion, and the reason they differ. */
export function DecisionTable({ comparison, decision, onFork }: DecisionTableProps): JSX.Element | null {
  const { forks, forkCount } = comparison;
  const { answer, problem, loading } = decision;
  if (problem) return <Problem message={problem} />;
  if (!answer) return null;
  const { fork, rule, rows, panes, labels, choices, reason } = answer;
  const stepTo = (index: number): (() => void) | undefined => (forks[index] ? () => onFork(index) : undefined);
  return (
    <div class="decision" aria-busy={loading}>
      <div class="place">
        {forkCount > 1 || (forkCount === 1 && fork === undefined) ? (
          <Stepper
            unit="node where they part"
            text={fork === undefined ? "–" : `${fork + 1} of ${formatCount(forkCount)}`}
            onPrevious={stepTo((fork ?? 0) - 1)}
            onNext={stepTo((fork ?? -1) + 1)}
          />
        ) : null}
        <p title={rule}>{rule}</p>
        <span>{countOf(rows, "row")}</span>
      </div>
      <p class="reason">{reason}</p>
      <table aria-label="Each choice under each criterion">
        <thead>
          <tr>
            <th scope="col" title="The rank is among these choices and the best split of every column">
              Split, with its rank and gain under
            </th>
            {labels.map((label) => (
              <th scope="col">{label}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {choices.map(({ text, chosenBy, marks }) => (
            <tr>
              <th scope="row">{text}</th>
              {panes.map((pane, column) => (
                <MarkCell mark={marks?.[column]} isChosen={chosenBy.includes(pane)} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function MarkCell({ mark, isChosen }: { mark?: Mark; isChosen: boolean }): JSX.Element {
  return (
    <td class={isChosen ? "chosen" : undefined}>
      <span class="tick" {...(isChosen && { role: "img", "aria-label": "Chosen", title: "This tree's choice" })}>
        {isChosen && <Icon name="check" />}
      </span>
      {mark && (
        <>
          <span class="rank">{wordRank(mark)}</span> {formatScore(mark.gain)}
          {mark.ratio !== undefined && <span class="ratio"> ratio {formatScore(mark.ratio)}</span>}
        </>
      )}
    </td>
  );
}
