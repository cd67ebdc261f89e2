import { extent, range } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import type { JSX } from "preact";
import { countOf, formatCount } from "../../wording/format";
import type { NumberReport } from "../../protocol/score";
import type { TreeSummary } from "../../model/tree";
import { BottomAxis, LeftAxis, marginFor, type Scale } from "../charts/axes";
import { Chart } from "../charts/chart";

export function PredictedChart({ report, tree }: { report: NumberReport; tree: TreeSummary }): JSX.Element {
  const { points, rows } = report;
  const format = tree.targetFormat;
  const [low, high] = extent(points.flat()) as [number, number];
  // On a plain scale, a long tail presses all other rows into one corner.
  const isLog = report.medianError !== undefined && low > 0 && high >= 10 * low;
  const scale: Scale = (isLog ? scaleLog() : scaleLinear()).domain([low, high]);
  const ticks = isLog
    ? range(Math.ceil(Math.log10(low)), Math.floor(Math.log10(high)) + 1).map((power) => 10 ** power)
    : undefined;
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
        {isLog && " Both scales are logarithmic."}
        {points.length < rows && ` Showing ${formatCount(points.length)} of ${countOf(rows, "row")}.`}
      </p>
    </>
  );
}
