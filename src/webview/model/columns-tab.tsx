import { extent, max, sum } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ColumnCut, ModelView } from "../../protocol/ensemble";
import { countOf, formatCount, formatShare } from "../../wording/format";
import { BottomAxis, LeftAxis } from "../charts/axes";
import { Chart } from "../charts/chart";
import { Problem } from "../messages";
import { Bar } from "../score/importance";
import { Card } from "../score/report";
import { useFirst } from "../score/use-first";
import type { Session } from "../session";
import { useQuery } from "../use-query";

interface Props {
  session: Session;
  model: ModelView;
}

/** Gain by column over all of a model's trees, and where the chosen column is cut. */
export function ColumnsTab({ session, model }: Props): JSX.Element {
  const { answer: all = [], problem, loading } = useQuery(session, "modelColumns", {}, model.key);
  const [shown, more] = useFirst(all);
  const [chosen, choose] = useState<string>();
  if (problem) return <Problem message={problem} />;
  const column = all.find(({ name }) => name === chosen) ?? all.at(0);
  if (!column) return <p class="empty">{loading ? "Working…" : "No tree has a split."}</p>;
  const total = sum(all, ({ gain }) => gain) || 1;
  const scale = scaleLinear([0, all[0].gain || 1], [0, 100]);
  return (
    <div class="score-tab">
      <div class="score-cards">
        <Card
          title="Gain by column"
          aside={model.treeCount > 1 ? `over ${countOf(model.treeCount, "tree")}` : undefined}
        >
          <table class="score-table importance model-columns">
            <thead>
              <tr>
                <th>Column</th>
                <th>Share of gain</th>
                <th>Splits</th>
                <th>Trees</th>
              </tr>
            </thead>
            <tbody>
              {shown.map(({ name, gain, splits, trees }) => (
                <tr aria-current={name === column.name} onClick={() => choose(name)}>
                  <th scope="row">
                    <button class="link wraps">{name}</button>
                  </th>
                  <td>
                    <Bar scale={scale} value={gain} text={formatShare(gain / total)} />
                  </td>
                  <td>{formatCount(splits)}</td>
                  <td>{formatCount(trees)}</td>
                </tr>
              ))}
            </tbody>
          </table>
          {more}
          <p class="soft">
            Gain is from training, and favours columns with many values. Choose a column to see its cuts.
          </p>
        </Card>
        <Cuts key={column.name} session={session} model={model} column={column.name} total={column.gain || 1} />
      </div>
    </div>
  );
}

function Cuts({ session, model, column, total }: Props & { column: string; total: number }): JSX.Element {
  const { cuts = [], count = 0 } = useQuery(session, "modelCuts", { column }, model.key).answer ?? {};
  const [shown, more] = useFirst(cuts);
  const scale = scaleLinear([0, cuts[0]?.gain || 1], [0, 100]);
  const thresholds = cuts.filter(({ threshold }) => threshold !== undefined);
  return (
    <Card
      title={`Where ${column} is cut`}
      aside={count > cuts.length ? `the largest ${cuts.length} of ${formatCount(count)}` : undefined}
    >
      {thresholds.length > 1 && <CutStems cuts={thresholds} column={column} total={total} />}
      <table class="score-table importance model-columns">
        <thead>
          <tr>
            <th>Cut</th>
            <th>Share of its gain</th>
            <th>Splits</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ label, gain, splits }) => (
            <tr>
              <th scope="row">{label}</th>
              <td>
                <Bar scale={scale} value={gain} text={formatShare(gain / total)} />
              </td>
              <td>{formatCount(splits)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
      {cuts.length > 0 && thresholds.length === 0 && (
        <p class="soft">A split that lists several categories counts towards each.</p>
      )}
    </Card>
  );
}

function CutStems({ cuts, column, total }: { cuts: ColumnCut[]; column: string; total: number }): JSX.Element {
  return (
    <Chart label={`Gain at each cut of ${column}`} height={180} margins={{ bottom: 38 }}>
      {(area) => {
        const x = scaleLinear(extent(cuts, ({ threshold }) => threshold) as [number, number], [6, area.width - 6]);
        const y = scaleLinear([0, max(cuts, ({ gain }) => gain / total) || 1], [area.height, 0]).nice(4);
        return (
          <>
            <LeftAxis scale={y} area={area} title="Share of its gain" word={formatShare} />
            <BottomAxis scale={x} area={area} title={column} />
            {cuts.map(({ threshold, gain, label }) => (
              <line class="cut-stem" x1={x(threshold!)} x2={x(threshold!)} y1={area.height} y2={y(gain / total) - 1}>
                <title>{label}</title>
              </line>
            ))}
          </>
        );
      }}
    </Chart>
  );
}
