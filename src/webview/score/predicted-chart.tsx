import { extent, median, range } from "d3-array";
import { scaleLinear, scaleLog, scaleSymlog } from "d3-scale";
import type { JSX } from "preact";
import { countOf, formatCount } from "../../wording/format";
import type { NumberReport } from "../../protocol/score";
import type { TreeSummary } from "../../model/tree";
import { BottomAxis, LeftAxis, marginFor, type Scale } from "../charts/axes";
import { Chart } from "../charts/chart";

/** On a plain scale, a long tail presses all other rows into one corner. */
function axisFor({ points, medianError, devianceExplained }: NumberReport): {
  scale: Scale;
  ticks?: number[];
  remark?: string;
} {
  const [low, high] = extent(points.flat()) as [number, number];
  const largest = Math.max(high, -low);
  const least = low > 0 ? low : median(points, ([, predicted]) => Math.abs(predicted))!;
  const hasTail = (medianError ?? devianceExplained) !== undefined && least > 0 && largest >= 10 * least;
  if (!hasTail) return { scale: scaleLinear().domain([low, high]) };
  const powers = range(Math.floor(Math.log10(least)), Math.log10(largest) + 1).map((power) => 10 ** power);
  const ticks = [...powers.map((power) => -power).reverse(), 0, ...powers].filter(
    (tick) => tick >= low && tick <= high,
  );
  if (low > 0) return { scale: scaleLog().domain([low, high]), ticks, remark: " Both scales are logarithmic." };
  const scale = scaleSymlog().constant(powers[0]).domain([low, high]);
  return { scale, ticks, remark: " Both scales are logarithmic, except near zero." };
}

export function PredictedChart({ report, tree }: { report: NumberReport; tree: TreeSummary }): JSX.Element {
  const { points, rows } = report;
  const format = tree.targetFormat;
  const { scale, ticks, remark } = axisFor(report);
  const actualName = tree.exposure === undefined ? tree.target : `${tree.target} per ${tree.exposure}`;
  return (
    <>
      <Chart label="Predicted against actual" height={280} margins={{ bottom: 36, left: marginFor(scale, format) }}>
        {(area) => {
          const x = scale.copy().range([0, area.width]);
          const y = scale.copy().range([area.height, 0]);
          return (
            <>
              <LeftAxis scale={y} area={area} format={format} ticks={ticks} title="Predicted" />
              <BottomAxis scale={x} area={area} format={format} ticks={ticks} title={`Actual ${actualName}`} />
              <line class="guide" y1={area.height} x2={area.width} />
              <g class="dots" fill-opacity={points.length > 300 ? 0.3 : 0.65}>
                {points.map(([actual, predicted]) => (
                  <circle cx={x(actual)} cy={y(predicted)} r={2.5} />
                ))}
              </g>
            </>
          );
        }}
      </Chart>
      <p class="soft">
        Each dot is a row{report.weighted && ", whatever its weight"}, and an exact prediction lies on the diagonal.
        {remark}
        {points.length < rows && ` Showing ${formatCount(points.length)} of ${countOf(rows, "row")}.`}
      </p>
    </>
  );
}
