import { max } from "d3-array";
import { formatCount, oneLine } from "../wording/format";
import { classShares, type TreeNode, type TreeSummary } from "../model/tree";
import type { Direction, SplitChart } from "../protocol/picture";
import { wordCaptions, wordSize, wordVerdict } from "../wording/node";
import { wordAnswer, wordLeaves, wordSplit } from "../wording/tree";
import { classColor, NEUTRAL, Shading } from "./palette";
import { textShape, wrap, type Font, type Picture, type Shape, type Size, type TextStyle } from "./shape";
import { CHART_HEIGHT, drawSplitChart } from "./split-chart";
import type { Shown, ShownNode } from "./unfold";

/** The lettering and spacing of a card. `foot` is the room under its title, and `bar` and `caption` are measured up from its bottom. */
interface Metrics extends Record<"strong" | "plain" | "verdict" | "small" | "answer", TextStyle> {
  padding: number;
  line: number;
  head: number;
  foot: number;
  bar: { top: number; height: number };
  caption: number;
  widest: number;
}

const ROOMY: Metrics = {
  strong: { size: 13, weight: 600 },
  plain: { size: 13, weight: 400 },
  verdict: { size: 15, weight: 700 },
  small: { size: 11.5, weight: 400, soft: true },
  answer: { size: 11.5, weight: 600 },
  ...{ padding: 9, line: 17, head: 7, foot: 36, bar: { top: 30, height: 6 }, caption: 9, widest: 176 },
};

const COMPACT: Metrics = {
  strong: { size: 12, weight: 600 },
  plain: { size: 12, weight: 400 },
  verdict: { size: 13, weight: 700 },
  small: { size: 10.5, weight: 400, soft: true },
  answer: { size: 10.5, weight: 400 },
  ...{ padding: 6, line: 14.5, head: 3.5, foot: 23, bar: { top: 21, height: 4 }, caption: 5.5, widest: 156 },
};

const NARROWEST_ROOMY = 134;
const REST_WIDTH = 76;
/** A compact title that is wider than this takes two lines. */
const ONE_LINE = 112;
const COMPACT_ANSWER_WIDTH = 84;
const MAX_SEGMENTS = 16;

/** A line of a title is one or two runs of text. */
type Line = { text: string; style: TextStyle }[];

interface Content extends Size {
  title: Line[];
}

/**
 * Draws what is inside the nodes and edge labels of one tree. Growing down, cards share a width, which keeps parents
 * centred. Growing right they are compact, and as wide as their words.
 */
export class Cards {
  readonly metrics: Metrics;
  readonly shading: Shading;
  /** The widest that a card can be. */
  readonly width: number;
  private readonly contents = new WeakMap<TreeNode, Content>();
  private readonly answers = new Map<string, Picture>();

  /** @param charts With it, every split's card has room for its data. It may be filled in after the layout. */
  constructor(
    readonly tree: TreeSummary,
    readonly font: Font,
    root: TreeNode,
    readonly direction: Direction = "down",
    readonly charts?: Record<number, SplitChart>,
  ) {
    this.metrics = direction === "down" ? ROOMY : COMPACT;
    this.shading = new Shading(tree, root);
    const { strong, small, padding, widest } = this.metrics;
    const used = tree.columns.filter(({ importance }) => importance > 0);
    const name = max(used, (column) => font.measure(column.name, strong)) ?? 0;
    // The root's size is the largest, but another node's figure may be longer than the root's.
    const wanted = Math.max(name, this.captionWidth(root) + font.measure("0", small)) + 2 * padding;
    this.width = direction === "right" ? widest : Math.min(widest, Math.max(NARROWEST_ROOMY, Math.ceil(wanted)));
  }

  /** The least size of a card. */
  sizeOf(shown: Shown): Size {
    if (shown.kind === "node") return this.contentOf(shown.node);
    return { width: REST_WIDTH, height: 2 * this.metrics.line + 8 };
  }

  /** A card, stretched to the size of its level. */
  card(shown: Shown, { width, height }: Size): Picture {
    const { strong, plain, head, foot, bar, padding } = this.metrics;
    if (shown.kind === "rest") {
      const title = [[{ text: formatCount(shown.count), style: strong }], [{ text: "more", style: plain }]];
      return { width, height, shapes: [this.title(title, width, 0, height)] };
    }
    const { node, id } = shown;
    const chartTop = height - foot - this.chartRoom(node);
    const shapes = [
      this.title(this.contentOf(node).title, width, head, chartTop),
      ...this.bar(node, width, height - bar.top),
      ...this.caption(node, width, height),
    ];
    const chart = this.charts?.[id];
    if (chart) {
      const children = drawSplitChart(chart, this.tree, this.font, width - 2 * padding);
      shapes.push({
        tag: "g",
        attrs: { class: "split-chart", transform: `translate(${padding},${chartTop + 3})` },
        children,
      });
    }
    return { width, height, shapes };
  }

  /** The label of the edge that leads to a node. */
  answer({ kind, parent, position }: Shown): Picture | undefined {
    if (kind === "rest" || !parent) return undefined;
    const words = wordAnswer(parent.node.split!, position);
    if (!this.answers.has(words)) this.answers.set(words, this.writeAnswer(words));
    return this.answers.get(words);
  }

  /** What a folded node's tag says. */
  foldText({ node }: ShownNode): string {
    return `+ ${wordLeaves(node.leaves)}`;
  }

  foldWidth(shown: ShownNode): number {
    return this.font.measure(this.foldText(shown), this.metrics.small) + 14;
  }

  private writeAnswer(words: string): Picture {
    const { font } = this;
    const style = this.metrics.answer;
    const isDown = this.direction === "down";
    // Between columns of cards, width is what runs out.
    const room = /^(yes|no) or \p{L}+$/u.test(words) ? font.measure("missing", style) : COMPACT_ANSWER_WIDTH;
    const lines = wrap(words, font, style, isDown ? this.width - 8 : room, 2);
    const width = max(lines, (line) => font.measure(line.trimEnd(), style))! + (isDown ? 14 : 7);
    const step = style.size + 1.5;
    const inset = isDown ? 3 : 1;
    const spans = lines.map((line, at): Shape => {
      return { tag: "tspan", attrs: { x: width / 2, y: inset + (at + 0.76) * step }, children: [line] };
    });
    const shapes = [textShape(spans, style, { "text-anchor": "middle" })];
    return { width, height: lines.length * step + 2 * inset, shapes };
  }

  private chartRoom(node: TreeNode): number {
    return this.charts && node.split ? CHART_HEIGHT + 2 : 0;
  }

  private contentOf(node: TreeNode): Content {
    let content = this.contents.get(node);
    if (!content) {
      const { line, head, foot, padding } = this.metrics;
      const title = this.writeTitle(node);
      const widest = Math.max(this.captionWidth(node), ...title.map((runs) => this.widthOf(runs)));
      const width = this.direction === "down" ? this.width : Math.min(this.width, Math.ceil(widest) + 2 * padding);
      content = { title, width, height: head + title.length * line + this.chartRoom(node) + foot };
      this.contents.set(node, content);
    }
    return content;
  }

  private widthOf(runs: Line): number {
    const last = runs.length - 1;
    return runs.reduce(
      (sum, { text, style }, at) => sum + this.font.measure(at < last ? text : text.trimEnd(), style),
      0,
    );
  }

  private writeTitle(node: TreeNode): Line[] {
    const { strong, plain, verdict, padding } = this.metrics;
    const lines = (text: string, style: TextStyle, limit: number): Line[] =>
      wrap(text, this.font, style, this.width - 2 * padding, limit).map((line) => [{ text: line, style }]);
    if (!node.split) return lines(wordVerdict(node, this.tree), verdict, 3);

    const { column } = node.split;
    let test: Line[] = [];
    // Name as many categories as two lines hold, and count the rest.
    for (const limit of [6, 4, 3, 2]) {
      const words = wordSplit(node.split, this.tree, limit).slice(column.length);
      if (words === "?") return lines(`${column}?`, strong, 3);
      test = lines(words.trimStart(), plain, 3);
      if (test.length <= 2) break;
    }
    const title = [...lines(`${column} `, strong, 2), ...test];
    const isShort = this.direction === "right" && title.length === 2 && this.widthOf(title.flat()) <= ONE_LINE;
    return isShort ? [title.flat()] : title;
  }

  /** Lines of text, midway between two heights. */
  private title(title: Line[], width: number, top: number, bottom: number): Shape {
    const { line, padding, plain } = this.metrics;
    const isCentred = this.direction === "down";
    const firstBaseline = (top + bottom - title.length * line) / 2 + 0.78 * line;
    const spans = title.flatMap((runs, row) =>
      runs.map(({ text, style }, at): Shape => {
        const start = at === 0 && { x: isCentred ? width / 2 : padding, y: firstBaseline + row * line };
        const attrs = { ...start, "font-size": style.size, "font-weight": String(style.weight) };
        return { tag: "tspan", attrs, children: [text] };
      }),
    );
    return textShape(spans, plain, { "text-anchor": isCentred ? "middle" : "start" });
  }

  /** The class mix, or where the mean lies between the tree's lowest and highest. */
  private bar(node: TreeNode, width: number, y: number): Shape[] {
    const { padding, bar } = this.metrics;
    const inner = width - 2 * padding;
    const piece = (start: number, share: number, attrs: Shape["attrs"]): Shape => ({
      tag: "rect",
      attrs: { x: padding + start * inner, y, width: share * inner, height: bar.height, rx: 1.5, ...attrs },
    });
    const track = piece(0, 1, { fill: NEUTRAL, "fill-opacity": 0.3 });
    if (!this.tree.classes) {
      const share = this.shading.placeInRange(node.prediction as number);
      return [track, piece(0, 0.03 + 0.97 * share, { fill: this.shading.ofNode(node).color })];
    }
    const present = classShares(node).flatMap((share, index) => (share > 0 ? [{ share, index }] : []));
    const largest = present.sort((a, b) => b.share - a.share).slice(0, MAX_SEGMENTS);
    let end = 0;
    const segments = largest
      .sort((a, b) => a.index - b.index)
      .map(({ share, index }) => piece((end += share) - share, share, { fill: classColor(index) }));
    return [track, ...segments];
  }

  private captionWidth(node: TreeNode, figure: string = wordCaptions(node, this.tree)[0] ?? ""): number {
    return this.font.measure(wordSize(node) + oneLine(figure), this.metrics.small) + this.metrics.padding;
  }

  private caption(node: TreeNode, width: number, height: number): Shape[] {
    const { small, padding, caption } = this.metrics;
    const y = height - caption;
    const figure = wordCaptions(node, this.tree).find((each) => this.captionWidth(node, each) <= width - 2 * padding);
    const shapes = [textShape(wordSize(node), small, { x: padding, y })];
    if (figure) shapes.push(textShape(oneLine(figure), small, { x: width - padding, y, "text-anchor": "end" }));
    return shapes;
  }
}
