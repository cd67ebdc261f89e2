import type { JSX } from "preact";
import { shorten } from "../../diagram/shape";
import type { ColumnProfile } from "../../protocol/data-profile";
import { countOf, formatShare, oneLine } from "../../wording/format";

const HEIGHT = 44;
const LEVEL_LETTERS = 30;

type Bar = ColumnProfile["distribution"][number];

const describe = ({ label, rows }: Bar): string => `${label}: ${countOf(rows, "row")}`;

/** The commonest categories with their shares, or a histogram between the lowest and highest values. */
export function Distribution({ column, rows }: { column: ColumnProfile; rows: number }): JSX.Element {
  const { distribution, range } = column;
  if (!range) {
    return (
      <ul class="level-shares">
        {distribution.map((bar) => (
          <li title={describe(bar)} style={{ backgroundSize: `${(100 * bar.rows) / rows}% 100%` }}>
            <span>{shorten(oneLine(bar.label), LEVEL_LETTERS)}</span> {formatShare(bar.rows / rows, 0)}
          </li>
        ))}
      </ul>
    );
  }
  const tallest = Math.max(...distribution.map((bar) => bar.rows));
  return (
    <div class="histogram">
      <svg
        viewBox={`0 0 ${distribution.length} ${HEIGHT}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={distribution.map(describe).join("; ")}
      >
        {distribution.map((bar, index) => {
          // A lone outlier stays visible.
          const height = bar.rows && Math.max(1.5, (HEIGHT * bar.rows) / tallest);
          return (
            <g>
              <title>{describe(bar)}</title>
              <rect x={index} width={1} height={HEIGHT} fill="transparent" />
              <rect class="bar" x={index + 0.06} y={HEIGHT - height} width={0.88} height={height} />
            </g>
          );
        })}
      </svg>
      <p>
        {[...new Set(range)].map((end) => (
          <span title={end}>{end}</span>
        ))}
      </p>
    </div>
  );
}
