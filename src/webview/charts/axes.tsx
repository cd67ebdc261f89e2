import { scaleUtc, type ScaleContinuousNumeric } from "d3-scale";
import type { JSX } from "preact";
import type { Size } from "../../diagram/shape";
import type { ValueFormat } from "../../model/column";
import { formatEstimate } from "../../wording/format";

export type Scale = ScaleContinuousNumeric<number, number>;

const CHARACTER_WIDTH = 6.5;
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 5 });

interface AxisProps {
  scale: Scale;
  area: Size;
  title?: string;
  /** The unit of the values. Dates get ticks on the calendar. */
  format?: ValueFormat;
  /** Words a tick, instead of `format`. */
  word?: (value: number) => string;
  /** Where to put ticks, instead of at round values. */
  ticks?: number[];
}

/** A title needs a bottom margin of 36. */
export function BottomAxis(props: AxisProps): JSX.Element {
  const { scale, area, title } = props;
  const all = ticksOf(props, area.width / 70);
  const room = Math.max(...all.map(({ text }) => text.length)) * CHARACTER_WIDTH + 10;
  const stride = all.length > 1 ? Math.ceil(room / Math.abs(scale(all[1].value) - scale(all[0].value))) : 1;
  return (
    <g class="axis" transform={`translate(0,${area.height})`} text-anchor="middle" aria-hidden="true">
      <line x2={area.width} />
      {all.map(({ value, text }, index) => {
        const half = (text.length * CHARACTER_WIDTH) / 2;
        return (
          <g transform={`translate(${scale(value)},0)`}>
            <line y2={4} />
            {index % stride === 0 && (
              <text x={Math.min(0, area.width + 12 - scale(value) - half)} y={15}>
                {text}
              </text>
            )}
          </g>
        );
      })}
      <text x={area.width / 2} y={31}>
        {title}
      </text>
    </g>
  );
}

/** Its ticks run across the chart as grid lines, and its title stands above it. */
export function LeftAxis(props: AxisProps): JSX.Element {
  const { scale, area, title } = props;
  return (
    <g class="axis" aria-hidden="true">
      {ticksOf(props, area.height / 36).map(({ value, text }) => (
        <g transform={`translate(0,${scale(value)})`}>
          <line class="grid" x2={area.width} />
          <text x={-6} dy="0.32em" text-anchor="end">
            {text}
          </text>
        </g>
      ))}
      <text y={-8}>{title}</text>
    </g>
  );
}

/** The left margin that an axis over these values needs. */
export function marginFor(scale: Scale, format?: ValueFormat): number {
  const lengths = ticksOf({ scale, format }, 4).map(({ text }) => text.length);
  return 10 + Math.max(5, ...lengths) * CHARACTER_WIDTH;
}

function ticksOf(axis: Omit<AxisProps, "area">, wanted: number): { value: number; text: string }[] {
  const { scale, format, word, ticks } = axis;
  const count = Math.max(2, Math.round(wanted));
  const values =
    ticks ?? (format?.calendar ? scaleUtc(scale.domain(), []).ticks(count).map(Number) : scale.ticks(count));
  // Ticks far from zero need more digits to read as different.
  const [low, high] = scale.domain().map((end) => end / 2);
  const shared = Math.ceil(Math.log10(Math.max(Math.abs(low), Math.abs(high)) / Math.abs(high - low)));
  const digits = Math.min(16, 4 + Math.max(0, shared || 0));
  const isCompact = !format && digits <= 5 && values.some((value) => Math.abs(value) >= 1e6 && Math.abs(value) < 1e15);
  const texts = values.map(
    (value) => word?.(value) ?? (isCompact ? COMPACT.format(value) : formatEstimate(value, format, digits)),
  );
  return values.map((value, index) => ({ value, text: texts[index] })).filter(({ text }, at) => text !== texts[at - 1]);
}
