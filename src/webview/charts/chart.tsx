import "../../../media/styles/charts.css";
import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Size } from "../../diagram/shape";
import { useSize } from "../ui/use-size";

type Margins = Record<"top" | "right" | "bottom" | "left", number>;

const MARGINS: Margins = { top: 20, right: 14, bottom: 22, left: 46 };

interface ChartProps {
  /** What a screen reader says of it. */
  label: string;
  /** In pixels, margins included. The width is the container's. */
  height: number;
  margins?: Partial<Margins>;
  /** Draws inside the margins, where the origin is the top left corner. */
  children: (area: Size) => ComponentChildren;
}

/** The frame of a chart. It is drawn at its real size, so that text and lines never stretch. */
export function Chart({ label, height, margins, children }: ChartProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const width = useSize(frame)?.width;
  const { top, right, bottom, left } = { ...MARGINS, ...margins };
  return (
    <div ref={frame} class="chart" style={{ height: `${height}px` }}>
      {width && (
        <svg width={width} height={height} role="group" aria-label={label}>
          <g transform={`translate(${left},${top})`}>
            {children({ width: Math.max(1, width - left - right), height: height - top - bottom })}
          </g>
        </svg>
      )}
    </div>
  );
}
