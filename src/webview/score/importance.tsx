import { extent } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { formatShare } from "../../wording/format";
import type { ShuffleImportance } from "../../protocol/score";
import type { TabProps } from "../session";
import { useQuery } from "../use-query";
import { Card } from "./report";
import { useFirst } from "./use-first";
import { wordDecimal } from "../../wording/scores";

/** What each column is worth on held-out rows, beside what it gained in training. */
export function Importance({ session, source: { summary: tree } }: TabProps): JSX.Element | null {
  const isValidated = tree.validation !== undefined;
  const { answer, problem, loading } = useQuery(session, "shuffleImportance", isValidated ? {} : undefined);
  const shuffles = new Map(answer?.columns.map((each) => [each.column, each]));
  const all = tree.columns
    .map(({ name, importance }) => ({ name, importance, shuffle: shuffles.get(name) }))
    .filter(({ importance, shuffle }) => importance > 0 || shuffle)
    .sort((a, b) => (b.shuffle?.rise ?? 0) - (a.shuffle?.rise ?? 0) || b.importance - a.importance);
  const [columns, more] = useFirst(all);
  if (tree.leaves === 1) return null;

  const ends = [...shuffles.values()].flatMap(({ rise, error }) => [rise - 2 * error, rise + 2 * error]);
  const rises = scaleLinear(extent([0, 0.001, ...ends]) as [number, number], [0, 100]);
  const gains = scaleLinear(extent([0, ...all.map(({ importance }) => importance)]) as [number, number], [0, 100]);
  const heldOut = ({ rise, error }: ShuffleImportance): JSX.Element => (
    <Bar scale={rises} value={rise} margin={2 * error} text={`${wordDecimal(rise)} ± ${wordDecimal(2 * error)}`} />
  );
  return (
    <Card title="Importance">
      <table class="score-table importance" aria-busy={loading}>
        <thead>
          <tr>
            <th>Column</th>
            {isValidated && <th>Permutation, held out</th>}
            <th>Impurity, training</th>
          </tr>
        </thead>
        <tbody>
          {columns.map(({ name, importance, shuffle }) => (
            <tr>
              <th scope="row">{name}</th>
              {isValidated && (
                <td class="held-out">
                  {shuffle ? heldOut(shuffle) : <span class="soft">{answer ? "in no fold's tree" : "…"}</span>}
                </td>
              )}
              <td>
                <Bar scale={gains} value={importance} text={formatShare(importance)} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {problem && <p role="alert">{problem}</p>}
      <p class="soft">
        {isValidated
          ? "Permutation: how much the error rises when the column is shuffled, where 1 is the baseline's whole error. A line that crosses zero may be noise. "
          : "Permutation importance needs a validated tree. "}
        Impurity: the column's share of all gain, which favours columns with many values.
      </p>
    </Card>
  );
}

interface BarProps {
  /** To a percentage of the width. */
  scale: (value: number) => number;
  value: number;
  margin?: number;
  text: string;
}

export function Bar({ scale, value, margin, text }: BarProps): JSX.Element {
  const [from, to] = [scale(Math.min(0, value)), scale(Math.max(0, value))];
  return (
    <div class="measure">
      <svg aria-hidden="true">
        <rect x={`${from}%`} width={`${to - from}%`} height="100%" />
        {margin !== undefined && (
          <line x1={`${scale(value - margin)}%`} x2={`${scale(value + margin)}%`} y1="50%" y2="50%" />
        )}
      </svg>
      <span>{text}</span>
    </div>
  );
}
