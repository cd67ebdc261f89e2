import { bisector, extent, minIndex, nice } from "d3-array";
import { scaleLinear } from "d3-scale";
import { line } from "d3-shape";
import type { JSX } from "preact";
import type { Size } from "../../diagram/shape";
import type { ColumnInfo } from "../../model/column";
import { formatScore, formatValue } from "../../wording/format";
import type { Candidate, NumericProfile, Trial } from "../../protocol/inspection";
import type { TreeSummary } from "../../model/tree";
import { BottomAxis, LeftAxis, marginFor, type Scale } from "../charts/axes";
import { Chart } from "../charts/chart";
import { Distribution, distributionScale } from "./distribution";

const GAIN_HEIGHT = 84;
const GAP = 30;
const MOST_DOTS = 40;
const INSET = 12;

function thresholdOf({ node }: Trial): number {
  return node.split!.threshold!;
}

interface CutChartProps {
  tree: TreeSummary;
  column: ColumnInfo;
  profile: NumericProfile;
  /** Cuts by threshold, for each side that missing values can take. The cut moves along the first. */
  curves: Candidate[][];
  trial: Trial;
  onMove: (cut: Candidate) => void;
}

/** Gain against threshold, over the column's distribution, with a cut through both. */
export function CutChart(props: CutChartProps): JSX.Element {
  const { tree, column, profile, curves, trial } = props;
  const [low = 0, high = 0] = extent([0, trial.node.gain!, ...curves.flat().map(({ node }) => node.gain!)]);
  const [, top] = nice(0, high > 0 ? high : -low || 1, 2);
  const gain = scaleLinear([low, top], [GAIN_HEIGHT, 0]);
  const amount = distributionScale(profile);
  const left = Math.max(marginFor(gain), marginFor(amount, tree.targetFormat));
  return (
    <Chart label={`Gain against the threshold of ${column.name}`} height={236} margins={{ left, top: 22 }}>
      {(area) => {
        const x = scaleLinear(profile.extent!, [INSET, area.width - INSET]).clamp(true);
        const lower = { width: area.width, height: area.height - GAIN_HEIGHT - GAP };
        const path = line<Candidate>(
          (cut) => x(thresholdOf(cut)),
          ({ node }) => gain(node.gain!),
        );
        const ticks =
          profile.bars?.every(({ from, to }) => from === to) &&
          profile.bars.length <= 10 &&
          isEven(profile.bars.map(({ from }) => x(from)));
        return (
          <>
            <LeftAxis scale={gain} area={{ width: area.width, height: GAIN_HEIGHT }} title="Gain" />
            {curves.map((cuts, index) => (
              <path class={index === 0 ? "line" : "line other-side"} d={path(cuts)!} />
            ))}
            {curves[0].map(
              (cut) =>
                (cut.best || curves[0].length <= MOST_DOTS) && (
                  <circle
                    class={cut.best ? "peak" : "dot"}
                    cx={x(thresholdOf(cut))}
                    cy={gain(cut.node.gain!)}
                    r={cut.best ? 3.5 : 2}
                  />
                ),
            )}
            <g transform={`translate(0,${GAIN_HEIGHT + GAP})`}>
              <Distribution
                tree={tree}
                profile={profile}
                trial={trial}
                x={x}
                y={amount.range([lower.height, 0])}
                area={lower}
              />
              <BottomAxis
                scale={x}
                area={lower}
                format={column.format}
                ticks={ticks ? profile.bars!.map(({ from }) => from) : undefined}
              />
            </g>
            <Handle {...props} x={x} gain={gain} area={area} />
          </>
        );
      }}
    </Chart>
  );
}

function isEven(places: number[]): boolean {
  return places.every((place, index) => index < 2 || Math.abs(place - places[index - 1] - places[1] + places[0]) < 1);
}

const byThreshold = bisector(thresholdOf);

function Handle(props: CutChartProps & { x: Scale; gain: Scale; area: Size }): JSX.Element {
  const {
    column,
    curves: [cuts],
    trial,
    onMove,
    x,
    gain,
    area,
  } = props;
  const { threshold } = trial.node.split!;
  const moveTo = (index: number): void => onMove(cuts[Math.max(0, Math.min(cuts.length - 1, index))]);
  const drag = ({ currentTarget, clientX }: PointerEvent): void => {
    const pointer = clientX - (currentTarget as SVGGElement).getScreenCTM()!.e;
    moveTo(minIndex(cuts, (cut) => Math.abs(x(thresholdOf(cut)) - pointer)));
  };
  const step = (event: KeyboardEvent): void => {
    const [before, after] = [byThreshold.left(cuts, threshold ?? 0) - 1, byThreshold.right(cuts, threshold ?? 0)];
    const targets: Record<string, number> = {
      ...{ ArrowLeft: before, ArrowDown: before, PageDown: before - 9, Home: 0 },
      ...{ ArrowRight: after, ArrowUp: after, PageUp: after + 9, End: cuts.length },
    };
    if (!(event.key in targets)) return;
    event.preventDefault();
    moveTo(targets[event.key]);
  };
  const label = threshold === undefined ? "missing or not" : formatValue(threshold, column.format);
  const at = x(threshold ?? 0);
  return (
    <g
      class="cut"
      role="slider"
      tabindex={0}
      aria-label={`Cut of ${column.name}`}
      aria-valuemin={thresholdOf(cuts[0])}
      aria-valuemax={thresholdOf(cuts.at(-1)!)}
      aria-valuenow={threshold}
      aria-valuetext={`${label}, gain ${formatScore(trial.node.gain!)}`}
      onKeyDown={step}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        drag(event);
      }}
      onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
    >
      <rect y={-4} width={area.width} height={area.height + 4} />
      {threshold !== undefined && (
        <g transform={`translate(${at},0)`}>
          <line y1={-4} y2={area.height} />
          <circle cy={gain(trial.node.gain!)} r={5.5} />
          <text
            class="halo"
            x={at < 44 ? 44 - at : 0}
            y={-9}
            text-anchor={at < 64 ? "start" : at > area.width - 30 ? "end" : "middle"}
          >
            {label}
          </text>
        </g>
      )}
    </g>
  );
}
