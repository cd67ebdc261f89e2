// The only module that knows Mermaid's API.
import type { LayoutModel, RoutePoint } from "@mermaid-js/core/layout";
import { streamWriter, writeFragment, type SvgTree } from "@mermaid-js/core/svg";
import { DEFAULT_FONT_FAMILY, tableMeasurer, type SvgFragment } from "@mermaid-js/core/text";
import { flowchart } from "@mermaid-js/diagram-flowchart";
import { createMermaid, type Mermaid } from "mermaid/slim";
import type { Direction } from "../protocol/picture";
import { PAPER } from "./palette";
import type { Font, Picture, Shape, Size } from "./shape";

export interface Point {
  x: number;
  y: number;
}

/** A flowchart with its positions and labels worked out. In the SVG, a node and the edge to it carry the node's name. */
export interface Chart extends Size {
  direction: Direction;
  nodes: ChartNode[];
}

export interface ChartNode {
  name: string;
  centre: Point;
  label: Picture;
  /** Mermaid style declarations. */
  style: string;
  edge?: ChartEdge;
}

export interface ChartEdge {
  from: string;
  route: Point[];
  style: string;
  label?: Picture;
  labelCentre: Point;
  /** A label beside its edge needs no box. */
  isLabelBare?: boolean;
}

/** Arial and its look-alikes, measured from tables, so that a file is the same wherever it is made. */
export const PORTABLE_FONT: Font = {
  family: DEFAULT_FONT_FAMILY,
  measure: (text, { size, weight }) => tableMeasurer.width(text, { family: DEFAULT_FONT_FAMILY, size, weight }, 0),
};

const FLOWS = {
  down: { direction: "TB", axis: "v", ports: { source: "bottom", target: "top" }, corner: 8 },
  right: { direction: "LR", axis: "h", ports: { source: "right", target: "left" }, corner: 6 },
} as const;

/** The chart being rendered. Rendering is synchronous, so Mermaid's hooks can never see another. */
let current: { chart: Chart; labels: Map<string, Picture | undefined> };
let starting: Promise<Mermaid> | undefined;

async function start(): Promise<Mermaid> {
  const mermaid = createMermaid();
  mermaid.initialize({
    deterministic: true,
    output: { cssVariables: false },
    theme: "base",
    layout: "placed",
    // A font this small never makes a label's line taller than its picture.
    themeVariables: { edgeLabelBackground: PAPER, fontSize: "4px" },
    flowchart: { padding: 0, minNodeWidth: 0, diagramPadding: 0, curve: "basis", useMaxWidth: false },
    limits: { maxSourceLength: 1e6, maxOutputLength: 1e8 },
  });
  await mermaid.registerPlugins([
    flowchart,
    { kind: "layout", name: "placed", loader: async () => () => toLayoutModel(current.chart) },
    {
      kind: "extension",
      id: "cards",
      // The source names its labels and holds no user text, which Mermaid would read as Markdown.
      label: {
        box(name: string) {
          const picture = current.labels.get(name);
          return picture && { ...picture, baseline: picture.height - 2, node: toFragment(picture.shapes) };
        },
      },
      postRender: finish,
    },
  ]);
  await mermaid.preload({ types: ["flowchart"], layouts: ["placed"], themes: ["base"] });
  return mermaid;
}

/** An `<svg>` with no style attribute or sheet, so it passes a strict content security policy. It inherits its font. */
export async function renderChart(chart: Chart): Promise<string> {
  const mermaid = await (starting ??= start());
  const labels = new Map<string, Picture | undefined>();
  const lines = [`flowchart ${FLOWS[chart.direction].direction}`];
  let edges = 0;
  for (const { name, label, style, edge } of chart.nodes) {
    labels.set(name, label).set(`to${name}`, edge?.label);
    lines.push(`${name}(${name})`, `style ${name} ${style}`);
    if (!edge) continue;
    lines.push(`${edge.from} to${name}@---${edge.label ? `|to${name}|` : ""} ${name}`);
    lines.push(`linkStyle ${edges++} ${edge.style}`);
  }
  current = { chart, labels };
  return mermaid.renderSync(lines.join("\n")).svg;
}

export function renderShapes(shapes: Shape[]): string {
  const writer = streamWriter();
  writeFragment(writer, toFragment(shapes));
  return writer.finish();
}

function toFragment(shapes: Shape[]): SvgFragment {
  // Mermaid's writer checks every tag, attribute and value as it writes.
  return { tag: "g", children: shapes as SvgFragment[] };
}

function toLayoutModel({ width, height, nodes, ...chart }: Chart): LayoutModel {
  const { direction, axis, ports } = FLOWS[chart.direction];
  const model: LayoutModel = { width, height, direction, nodes: new Map(), edges: new Map(), groups: new Map() };
  for (const { name, centre, label, edge } of nodes) {
    model.nodes.set(name, { ...centre, width: label.width, height: label.height });
    if (!edge) continue;
    const points = edge.route.map((point): RoutePoint => ({ ...point, axis }));
    model.edges.set(`to${name}`, { points, label: edge.labelCentre, ports });
  }
  return model;
}

/** Sets what Mermaid's styles cannot. */
function finish(svg: SvgTree): void {
  const [root] = svg.children(svg.root);
  for (const name of ["style", "font-family", "font-size", "role", "aria-roledescription"] as const)
    svg.setAttr(root, name, undefined);
  for (const edges of svg.find({ class: "edgePaths" })) svg.setAttr(edges, "stroke-linecap", "butt");
  const { corner } = FLOWS[current.chart.direction];
  for (const node of svg.find({ class: "node" })) svg.setAttr([...svg.children(node)][0], "rx", corner);
  // Mermaid pads an edge's label, which already has its padding.
  const labelled = current.chart.nodes.flatMap(({ edge }) => (edge?.label ? [edge] : []));
  [...svg.find({ class: "edgeLabel" })].forEach((group, index) => {
    const [outline] = svg.children(group);
    const { label, labelCentre, isLabelBare } = labelled[index];
    if (isLabelBare) svg.setAttr(outline, "opacity", 0);
    const { width, height } = label!;
    const box = { x: labelCentre.x - width / 2, y: labelCentre.y - height / 2, width, height, rx: corner };
    for (const [name, value] of Object.entries(box)) svg.setAttr(outline, name as keyof typeof box, value);
  });
}
