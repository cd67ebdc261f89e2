import { extent, range } from "d3-array";
import { scaleLinear, scaleLog } from "d3-scale";
import { line } from "d3-shape";
import type { JSX, TargetedPointerEvent } from "preact";
import { formatCount } from "../../wording/format";
import type { SizePath } from "../../protocol/score";
import type { TreeSize } from "../../model/validation";
import { BottomAxis, LeftAxis } from "../charts/axes";
import { Chart } from "../charts/chart";

/** What is drawn against leaves. */
export interface SizeMeasure {
  name: string;
  training: (size: TreeSize) => number;
  validated: (size: TreeSize) => number;
  word: (value: number) => string;
}

interface SizeChartProps {
  path: SizePath;
  current: TreeSize;
  measure: SizeMeasure;
  height: number;
  /** The user pointed at this many leaves. */
  onPoint: (leaves: number) => void;
}

export const SIZE_MARGINS = { top: 20, left: 56, right: 14, bottom: 20 };
/** An overgrown tree's R² has no floor, and would flatten the part of the curve that matters. */
const LOWEST = -0.5;

/** Training and validated score against leaves, on a log scale. */
export function SizeChart({
  path: { sizes, preferred },
  current,
  measure,
  height,
  onPoint,
}: SizeChartProps): JSX.Element {
  const { training, validated } = measure;
  const [low, high] = extent([...sizes.map(training), ...sizes.map(validated)]) as [number, number];
  const most = sizes.at(-1)!.leaves;
  return (
    <Chart label={`Training and validated ${measure.name} against leaves`} height={height} margins={SIZE_MARGINS}>
      {(area) => {
        const x = scaleLog([1, most], [0, area.width]);
        const y = scaleLinear([Math.max(LOWEST, low), high], [area.height, 0]).nice();
        const curve = (value: SizeMeasure["training"]): string =>
          line<TreeSize>(
            ({ leaves }) => x(leaves),
            (size) => y(value(size)),
          )(sizes)!;
        const point = (event: TargetedPointerEvent<SVGRectElement>): void => {
          if (event.type === "pointerdown") event.currentTarget.setPointerCapture(event.pointerId);
          if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
          onPoint(x.invert(event.clientX - event.currentTarget.getBoundingClientRect().left));
        };
        const [chosen, here, guess] = [x(sizes[preferred].leaves), x(current.leaves), y(validated(sizes[0]))];
        return (
          <>
            <LeftAxis scale={y} area={area} word={measure.word} />
            <BottomAxis scale={x} area={area} ticks={roundCounts(most)} word={formatCount} />
            <line class="guide" x2={area.width} y1={guess} y2={guess} />
            <line class="guide" x1={chosen} x2={chosen} y1={-4} y2={area.height} />
            <text x={chosen} y={-8} text-anchor={chosen > area.width - 10 ? "end" : "middle"}>
              chosen
            </text>
            {/* An inner picture clips a curve that falls below the axis. */}
            <svg y={-2} width={area.width} height={area.height + 3}>
              <g transform="translate(0,2)">
                <path class="line training" d={curve(training)} />
                <path class="line validated" d={curve(validated)} />
              </g>
            </svg>
            <text class="halo" x={area.width} y={guess + (guess < 12 ? 13 : -5)} text-anchor="end">
              baseline
            </text>
            <line class="here" x1={here} x2={here} y2={area.height} />
            <circle class="training" cx={here} cy={y(training(current))} r={3.5} />
            <circle class="validated" cx={here} cy={Math.min(area.height, y(validated(current)))} r={4.5} />
            <rect class="pad" {...area} onPointerDown={point} onPointerMove={point} />
          </>
        );
      }}
    </Chart>
  );
}

/** 1, 2, 5, 10… or, where those would crowd, only the powers of ten. */
function roundCounts(most: number): number[] {
  const steps = most > 2000 ? [1] : [1, 2, 5];
  return range(Math.log10(most) + 1)
    .flatMap((power) => steps.map((step) => step * 10 ** power))
    .filter((count) => count <= most);
}
