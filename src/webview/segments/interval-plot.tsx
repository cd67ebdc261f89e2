import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import type { Estimate, Figures, Forecast } from "../../protocol/segments";

const [WIDTH, HEIGHT, MARGIN] = [120, 20, 4];

interface IntervalPlotProps extends Figures {
  range: [number, number];
  overall: Estimate;
  color: string;
}

/** The estimate for new rows, and the test set's figure, on the scale that all segments share, with a line at the value of all rows. */
export function IntervalPlot({ forecast, test, range, overall, color }: IntervalPlotProps): JSX.Element {
  const x = scaleLinear(range, [MARGIN, WIDTH - MARGIN]).clamp(true);
  const mark = ({ value, interval }: Partial<Forecast> = {}, y: number, fill: string): JSX.Element | undefined =>
    value === undefined ? undefined : (
      <g stroke={color} stroke-width="1.5">
        {interval && <line x1={x(interval[0])} x2={x(interval[1])} y1={y} y2={y} />}
        <circle cx={x(value)} cy={y} r="2.75" fill={fill} />
      </g>
    );
  return (
    <svg width={WIDTH} height={HEIGHT} aria-hidden="true">
      <rect class="track" width={WIDTH} height={HEIGHT} rx="3" />
      <line class="overall" x1={x(overall.value!)} x2={x(overall.value!)} y1="0" y2={HEIGHT} />
      {mark(forecast, test ? 6 : HEIGHT / 2, color)}
      {test && mark(test, 14, "var(--paper)")}
    </svg>
  );
}
