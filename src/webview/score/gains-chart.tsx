import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import type { JSX, TargetedPointerEvent } from "preact";
import { useState } from "preact/hooks";
import type { ClassReport, GainsPoint } from "../../protocol/score";
import { formatFigure, formatShare, oneLine } from "../../wording/format";
import { BottomAxis, LeftAxis } from "../charts/axes";
import { Chart } from "../charts/chart";

const KEY_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 };
const wordPercent = (share: number): string => formatShare(share, 0);

/** How much of the event lies in the rows with the highest rates. The pointer or the arrow keys read off any cut. */
export function GainsChart({ gains }: { gains: NonNullable<ClassReport["gains"]> }): JSX.Element {
  const { rate, curve } = gains;
  const event = oneLine(gains.event);
  const last = curve.length - 1;
  const [step, setStep] = useState(last / 10);
  const pick = (wanted: number): void => setStep(Math.max(1, Math.min(last, Math.round(wanted))));
  const [rows, captured] = curve[step];
  const reading = `The top ${wordPercent(rows)} of rows hold ${wordPercent(captured)} of ${event}, a lift of ${formatFigure(captured / rows, 2)}×.`;
  const onKey = (key: KeyboardEvent): void => {
    if (!(key.key in KEY_STEPS)) return;
    key.preventDefault();
    pick(step + KEY_STEPS[key.key]);
  };
  return (
    <div class="gains">
      <p>{reading}</p>
      <Chart label={`Cumulative gains for ${event}`} height={250} margins={{ bottom: 36 }}>
        {(area) => {
          const x = scaleLinear([0, 1], [0, area.width]);
          const y = scaleLinear([0, 1], [area.height, 0]);
          const path = line<GainsPoint>(
            (point) => x(point[0]),
            (point) => y(point[1]),
          );
          const point = ({ clientX, currentTarget }: TargetedPointerEvent<SVGRectElement>): void =>
            pick(last * x.invert(clientX - currentTarget.getBoundingClientRect().left));
          return (
            <>
              <LeftAxis scale={y} area={area} word={wordPercent} title={`Share of ${event}`} />
              <BottomAxis scale={x} area={area} word={wordPercent} title="Rows, from the highest rate down" />
              <line class="guide" y1={area.height} x2={area.width} />
              <line class="guide" y1={area.height} x2={x(rate)} />
              <text class="halo" x={x(0.62)} y={y(0.5)}>
                chance
              </text>
              <text
                class="halo"
                x={x(rate)}
                y={11}
                dx={rate > 0.2 ? -10 : 6}
                text-anchor={rate > 0.2 ? "end" : "start"}
              >
                perfect
              </text>
              <path class="line" d={path(curve)!} />
              <line class="here" x1={x(rows)} x2={x(rows)} y1={y(captured)} y2={area.height} />
              <circle cx={x(rows)} cy={y(captured)} r={4} />
              <rect
                class="pad"
                {...area}
                role="slider"
                tabindex={0}
                aria-label="Share of rows"
                aria-valuemin={1}
                aria-valuemax={last}
                aria-valuenow={step}
                aria-valuetext={reading}
                onPointerMove={point}
                onKeyDown={onKey}
              />
            </>
          );
        }}
      </Chart>
    </div>
  );
}
