import { group, range } from "d3-array";
import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { classColor, Shading } from "../../diagram/palette";
import { shorten, type Size } from "../../diagram/shape";
import type { TreeNode, TreeSummary } from "../../model/tree";
import type { PlotAxis, Scatter } from "../../protocol/picture";
import { countOf, formatCount, formatShare } from "../../wording/format";
import { columnNamed } from "../../wording/tree";
import { BottomAxis, LeftAxis, marginFor, type Scale } from "../charts/axes";
import { Chart } from "../charts/chart";
import { SelectField } from "../ui/controls";
import { useQuery } from "../use-query";
import { Section } from "./section";
import { current, type Inspection } from "./use-inspection";

const LEVEL_LETTERS = 14;
const LETTER_WIDTH = 6.5;
/** Keeps points at the ends of an axis inside the regions. */
const INSET = 5;

interface Columns {
  x?: string;
  y?: string;
}

/** The node's rows on two columns, over the regions that the tree makes of them. */
export function ScatterSection({ session, tree, positions }: Inspection): JSX.Element | null {
  const features = useMemo(
    () => tree.columns.filter(({ role }) => role === "feature").map(({ name }) => ({ value: name, label: name })),
    [tree],
  );
  const key = `${tree.target}:${positions}`;
  const [chosen, choose] = useState<Columns & { key: string }>();
  const [x, y] = [chosen?.x, chosen?.y].map((name) =>
    chosen?.key === key && features.some(({ value }) => value === name) ? name : undefined,
  );
  const { answer, problem } = current(
    useQuery(session, "scatter", features.length > 1 ? { positions, x, y } : undefined),
  );
  // A thousand points must not be drawn again while a cut is dragged.
  const content = useMemo(() => {
    if (!answer) return undefined;
    const shown = { x: answer.x.column, y: answer.y.column };
    const picker = (side: keyof Columns, other: keyof Columns, label: string): JSX.Element => (
      <SelectField
        label={label}
        value={shown[side]}
        choices={features}
        onChange={(name) => choose({ key, [side]: name, [other]: name === shown[other] ? shown[side] : shown[other] })}
      />
    );
    return (
      <>
        <div class="scatter-columns">
          {picker("x", "y", "Across")}
          {picker("y", "x", "Up")}
        </div>
        <Plot scatter={answer} tree={tree} root={session.source.peek()!.root} />
        <p class="remark">{wordRemarks(answer)}</p>
      </>
    );
  }, [answer]);
  if (features.length < 2) return null;
  return (
    <Section title="Two columns" problem={problem}>
      {content}
    </Section>
  );
}

function wordRemarks({ points, total, unplaced, regions }: Scatter): string {
  return [
    points.length < total && `${formatCount(points.length)} of ${countOf(total, "row")}.`,
    unplaced > 0 && `${formatShare(unplaced)} are missing or rare here, and left out.`,
    regions.length > 1 && "Lines are the tree's splits.",
    regions.some(({ isLeaf }) => !isLeaf) && "Other columns split some regions further.",
  ]
    .filter(Boolean)
    .join(" ");
}

function Plot({ scatter, tree, root }: { scatter: Scatter; tree: TreeSummary; root: TreeNode }): JSX.Element {
  const shading = new Shading(tree, root);
  const formatOf = ({ column }: PlotAxis): TreeSummary["targetFormat"] => columnNamed(tree, column)?.format;
  const { levels, extent } = scatter.y;
  const left = levels
    ? 12 + LETTER_WIDTH * Math.max(4, ...levels.map((level) => shorten(level, LEVEL_LETTERS).length))
    : marginFor(scaleLinear(extent!, []), formatOf(scatter.y));
  const colorOf = (target: number): string =>
    tree.classes ? classColor(target) : shading.of({ prediction: target }).color;
  const draw = (area: Size): JSX.Element => {
    const [xInset, yInset] = [scatter.x, scatter.y].map((axis) => (axis.levels ? 0 : INSET));
    const x = scaleLinear([xInset, area.width - xInset]);
    const y = scaleLinear([area.height - yInset, yInset]);
    const edge = (scale: Scale, at: number, low: number, high: number): number =>
      at === 0 ? low : at === 1 ? high : scale(at);
    const [xEdge, yEdge] = [(at: number) => edge(x, at, 0, area.width), (at: number) => edge(y, at, area.height, 0)];
    const regions = scatter.regions.map((region) => {
      const { color, opacity } = shading.of(region);
      const boxes = region.xs.flatMap(([a, b]) =>
        region.ys.map(([c, d]) => `M${xEdge(a)},${yEdge(c)}H${xEdge(b)}V${yEdge(d)}H${xEdge(a)}Z`),
      );
      return <path class="region" d={boxes.join("")} fill={color} fill-opacity={0.5 * opacity} />;
    });
    // The commonest colour goes first, so that it hides no other.
    const colors = [...group(scatter.points, ([, , target]) => colorOf(target))].sort(
      (a, b) => b[1].length - a[1].length,
    );
    return (
      <>
        {regions}
        <LeftAxis
          area={{ ...area, width: 0 }}
          title={scatter.y.column}
          format={formatOf(scatter.y)}
          {...ticksOf(scatter.y, y, LEVEL_LETTERS)}
        />
        <BottomAxis
          area={area}
          title={scatter.x.column}
          format={formatOf(scatter.x)}
          {...ticksOf(scatter.x, x, Math.floor((area.width / (scatter.x.levels?.length ?? 1) - 10) / LETTER_WIDTH) - 1)}
        />
        {colors.map(([color, points]) => (
          <path
            class={scatter.points.length > 100 ? "points many" : "points"}
            stroke={color}
            d={points.map(([across, up]) => `M${x(across).toFixed(1)},${y(up).toFixed(1)}h0`).join("")}
          />
        ))}
      </>
    );
  };
  return (
    <Chart label={`${scatter.y.column} against ${scatter.x.column}`} height={270} margins={{ left, bottom: 36 }}>
      {draw}
    </Chart>
  );
}

/** An axis in its column's own values, or with a tick in the middle of each category's slot. */
function ticksOf(
  { levels, extent }: PlotAxis,
  position: Scale,
  letters: number,
): { scale: Scale; ticks?: number[]; word?: (tick: number) => string } {
  if (!levels) return { scale: scaleLinear(extent!, position.range()) };
  return {
    scale: scaleLinear([-0.5, levels.length - 0.5], position.range()),
    ticks: range(levels.length),
    word: (slot) => shorten(levels[slot], Math.max(4, letters)),
  };
}
