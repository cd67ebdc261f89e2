import "../../../media/styles/overview.css";
import { effect } from "@preact/signals";
import { max } from "d3-array";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Bounds } from "../../diagram/layout";
import { Shading } from "../../diagram/palette";
import type { Size, TextStyle } from "../../diagram/shape";
import type { ShownNode } from "../../diagram/unfold";
import type { OverviewCell } from "../../protocol/picture";
import { formatShare } from "../../wording/format";
import { wordLeaves } from "../../wording/tree";
import type { TabProps } from "../session";
import { useSize } from "../ui/use-size";
import { useQuery } from "../use-query";
import { themeFont } from "./theme-font";

const LABEL: TextStyle = { size: 11, weight: 400 };
const LEAST_LABELLED: Size = { width: 16, height: 13 };
const OUTLINE = 2;
/** For a light theme. A dark one inverts them. */
const [VEIL, OUTLINE_COLOR] = ["#ffffff58", "#555555"];

type Placed = OverviewCell & Bounds;

/** Rows of equal height from the top down. A cell with nothing under it reaches the bottom, which so shows every row's prediction. */
function placeCells(cells: OverviewCell[], size: Size): Placed[] {
  const [width, height] = [size.width - 2 * OUTLINE, size.height - 2 * OUTLINE];
  const deepest = max(cells, ({ depth }) => depth)!;
  // The lower levels of a deep tree hold few nodes that matter, and get less room than the upper ones.
  const topOf = (depth: number): number => height * (depth / (deepest + 1.5)) ** (deepest > 8 ? 0.8 : 1);
  return cells.map((cell) => ({
    ...cell,
    left: OUTLINE + cell.start * width,
    top: OUTLINE + topOf(cell.depth),
    width: cell.share * width,
    height: (cell.isEnd ? height : topOf(cell.depth + 1)) - topOf(cell.depth),
  }));
}

/** The whole tree as an icicle, in which width is rows and colour the prediction. An outline marks the nodes in view. */
export function Overview({ session, source, isLarge }: TabProps & { isLarge: boolean }): JSX.Element {
  const { diagram } = session;
  const frame = useRef<HTMLDivElement>(null);
  const outline = useRef<HTMLCanvasElement>(null);
  const size = useSize(frame);
  const { answer, loading } = useQuery(session, "overview", {});
  // An earlier answer stays while the next is fetched, and must be coloured by its own tree.
  const answered = useRef(source);
  if (!loading) answered.current = source;
  const cells = useMemo(() => (answer && size ? placeCells(answer, size) : []), [answer, size]);
  const picture = useMemo(
    () => drawCells(cells, new Shading(answered.current.summary, answered.current.root), isLarge),
    [cells],
  );

  useLayoutEffect(() => {
    if (!size || loading) return undefined;
    const byId = new Map(cells.map((cell) => [cell.id, cell]));
    const cellOf = (id: number): Placed | undefined =>
      byId.get(id) ?? (id > 0 && source.at(id) ? cellOf(source.at(id)!.parent) : undefined);
    // A folded card stands for all that is under it.
    const partOf = ({ id, children }: ShownNode): Bounds[] => {
      const cell = cellOf(id);
      if (!cell) return [];
      return [children.length === 0 && cell.id === id ? { ...cell, height: size.height - OUTLINE - cell.top } : cell];
    };
    return effect(() => drawOutline(outline.current!, size, diagram.inView.value.flatMap(partOf)));
  }, [cells, loading]);

  const cellAt = ({ offsetX: x, offsetY: y }: MouseEvent): Placed | undefined =>
    cells.findLast(({ left, top, width }) => x >= left && x <= left + width && y >= top - OUTLINE);
  const describe = (event: PointerEvent): void => {
    const cell = cellAt(event);
    frame.current!.title = cell ? `${cell.label}\n${formatShare(cell.share)} of rows. Click to go there.` : "";
  };
  const go = (event: MouseEvent): void => {
    const cell = !loading && cellAt(event);
    // A refusal means that the tree has been replaced.
    if (cell)
      source.placeOf(cell.id).then(
        (place) => diagram.goTo(place),
        () => undefined,
      );
  };
  return (
    <div
      ref={frame}
      class={isLarge ? "overview large" : "overview"}
      style={{ "--levels": source.summary.depth + 1 }}
      role="img"
      aria-label={`Overview of all ${wordLeaves(source.summary.leaves)}`}
      aria-busy={loading}
    >
      <svg>{picture}</svg>
      <canvas ref={outline} onPointerMove={describe} onClick={go} />
    </div>
  );
}

function drawCells(cells: Placed[], shading: Shading, isLarge: boolean): JSX.Element[] {
  const font = themeFont();
  // Cells of nearly one colour share a path, so that thousands cost the page a few dozen elements.
  const paths = new Map<string, { color: string; opacity: number; d: string }>();
  const labels: JSX.Element[] = [];
  for (const cell of cells) {
    const { left, top, width, height } = cell;
    const tint = shading.of(cell);
    // Labels need a fainter colour under them.
    const opacity = Number((isLarge ? tint.opacity + 0.1 : 0.2 + 0.75 * tint.strength).toFixed(2));
    const key = `${tint.color} ${opacity}`;
    if (!paths.has(key)) paths.set(key, { color: tint.color, opacity, d: "" });
    const [across, down] = [width, height].map((side) => side - Math.min(1, side / 5));
    paths.get(key)!.d +=
      `M${left.toFixed(2)},${top.toFixed(2)}h${across.toFixed(2)}v${down.toFixed(2)}H${left.toFixed(2)}z`;
    if (!isLarge || width < LEAST_LABELLED.width || height < LEAST_LABELLED.height) continue;
    const label = [cell.label, cell.column].find((text) => text && font.measure(text, LABEL) <= width - 5);
    if (!label) continue;
    labels.push(
      <text x={left + width / 2} y={top + Math.min(height, 28) / 2}>
        {label}
      </text>,
    );
  }
  return [
    ...[...paths.values()].map(({ color, opacity, d }) => <path d={d} fill={color} fill-opacity={opacity} />),
    ...labels,
  ];
}

/** A veil over all but some cells, and their edge: each is painted a little too large, and then all are wiped. */
function drawOutline(canvas: HTMLCanvasElement, size: Size, cells: Bounds[]): void {
  const pixels = (length: number): number => Math.round(length * devicePixelRatio);
  [canvas.width, canvas.height] = [pixels(size.width), pixels(size.height)];
  const context = canvas.getContext("2d")!;
  const boxOf = ({ left, top, width, height }: Bounds, more: number): [number, number, number, number] => {
    const [x, y] = [pixels(left) - more, pixels(top) - more];
    return [x, y, pixels(left + width) + more - x, pixels(top + height) + more - y];
  };
  context.fillStyle = VEIL;
  context.fillRect(...boxOf({ ...size, left: 0, top: 0 }, -pixels(OUTLINE)));
  context.fillStyle = OUTLINE_COLOR;
  for (const cell of cells) context.fillRect(...boxOf(cell, Math.floor(0.75 * OUTLINE * devicePixelRatio)));
  for (const cell of cells) context.clearRect(...boxOf(cell, 0));
}
