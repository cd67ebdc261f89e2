import type { ComponentChildren, JSX } from "preact";
import type { ComparedTree } from "../../protocol/comparison";
import { rankedImportances, summaryRows } from "../../wording/comparison";
import { formatCount, formatFigure, formatShare } from "../../wording/format";

export function Summary({ trees }: { trees: ComparedTree[] }): JSX.Element {
  const figures = [...summaryRows(trees), ["Fit time", ...trees.map(({ fitMs }) => wordDuration(fitMs))]];
  const importances = rankedImportances(trees.map(({ summary }) => summary)).map(({ name, shares }) => [
    name,
    ...shares.map((share) => (
      <span class="importance" style={{ "--share": `${100 * share}%` }}>
        {formatShare(share)}
      </span>
    )),
  ]);
  return (
    <div class="compare-summary">
      <Figures title="Score and size" trees={trees} rows={figures} />
      {importances.length > 0 && <Figures title="Importance" trees={trees} rows={importances} />}
    </div>
  );
}

function Figures(props: { title: string; trees: ComparedTree[]; rows: ComponentChildren[][] }): JSX.Element {
  return (
    <table aria-label={props.title}>
      <thead>
        <tr>
          <th scope="col">{props.title}</th>
          {props.trees.map(({ label }) => (
            <th scope="col">{label}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {props.rows.map(([heading, ...cells]) => (
          <tr>
            <th scope="row">{heading}</th>
            {cells.map((cell) => (
              <td>{cell}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function wordDuration(milliseconds?: number): string {
  if (milliseconds === undefined) return "–";
  if (milliseconds < 1) return "<1 ms";
  return milliseconds < 1000
    ? `${formatCount(Math.round(milliseconds))} ms`
    : `${formatFigure(milliseconds / 1000, 3)} s`;
}
