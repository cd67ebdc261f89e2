import { countOf, formatCount, formatShare, oneLine } from "../wording/format";
import { classShares, type TreeNode, type TreeSummary } from "../model/tree";
import { purityOf, wordAnswer, wordPrediction, wordSplit } from "../wording/tree";
import { classColor, NEUTRAL, tintOf } from "./palette";
import { textShape, wrap, type Font, type Picture, type Shape, type TextStyle } from "./shape";
import type { Shown } from "./unfold";

const STRONG: TextStyle = { size: 13, weight: 600 };
const PLAIN: TextStyle = { size: 13, weight: 400 };
const VERDICT: TextStyle = { size: 15, weight: 700 };
export const SMALL: TextStyle = { size: 11.5, weight: 400, soft: true };
const ANSWER: TextStyle = { size: 11.5, weight: 600 };

const PADDING = 9;
const LINE = 17;
const BAR = 6;
const REST_WIDTH = 76;
const [MIN_WIDTH, MAX_WIDTH] = [134, 176];
const MAX_SEGMENTS = 16;

interface TitleLine {
  text: string;
  style: TextStyle;
}

/** Draws what is inside the nodes and edge labels of one tree. Its cards share a width, which keeps parents centred. */
export class Cards {
  readonly width: number;
  private readonly inner: number;
  private readonly titles = new WeakMap<TreeNode, TitleLine[]>();

  constructor(
    readonly tree: TreeSummary,
    readonly font: Font,
    root: TreeNode,
  ) {
    const names = tree.columns.filter((column) => column.importance > 0).map((column) => column.name);
    const widest = names.reduce((most, name) => Math.max(most, font.measure(name, STRONG)), 0);
    // Wide enough for the root's row count, which is the largest, beside a labelled figure that may be longer than the root's.
    const caption = font.measure(`${countOf(root.rows, "row")}${this.figuresOf(root)[0] ?? ""}0`, SMALL) + PADDING;
    this.width = Math.min(MAX_WIDTH, Math.max(MIN_WIDTH, Math.ceil(Math.max(widest, caption)) + 2 * PADDING));
    this.inner = this.width - 2 * PADDING;
  }

  widthOf(shown: Shown): number {
    return shown.kind === "rest" ? REST_WIDTH : this.width;
  }

  heightOf(shown: Shown): number {
    return (shown.kind === "rest" ? 1 : this.titleOf(shown.node).length) * LINE + 43;
  }

  /** A card, stretched to the height of its level. */
  card(shown: Shown, height: number): Picture {
    const width = this.widthOf(shown);
    const title =
      shown.kind === "node"
        ? this.titleOf(shown.node)
        : [formatCount(shown.count), "more"].map((text, line) => ({ text, style: line ? PLAIN : STRONG }));
    const room = shown.kind === "node" ? height - 29 : height;
    const firstBaseline = (room - title.length * LINE) / 2 + 13.5;
    const lines = title.map(({ text, style }, line): Shape => {
      const attrs = { "font-size": style.size, "font-weight": String(style.weight) };
      return { tag: "tspan", attrs: { x: width / 2, y: firstBaseline + line * LINE, ...attrs }, children: [text] };
    });
    const shapes = [textShape(lines, PLAIN, { "text-anchor": "middle" })];
    if (shown.kind === "node")
      shapes.push(...this.bar(shown.node, height - 30), ...this.caption(shown.node, height - 9));
    return { width, height, shapes };
  }

  /** The label of the edge that leads to a node. */
  answer({ kind, parent, position }: Shown): Picture | undefined {
    if (kind === "rest" || !parent) return undefined;
    const words = wordAnswer(parent.node.split!, position);
    const lines = wrap(words, this.font, ANSWER, this.width - 8, 2);
    const width = Math.max(...lines.map((line) => this.font.measure(line.trimEnd(), ANSWER)));
    const spans = lines.map((line, i): Shape => ({
      tag: "tspan",
      attrs: { x: width / 2, y: 9 + i * 13 },
      children: [line],
    }));
    return { width, height: lines.length * 13 - 2, shapes: [textShape(spans, ANSWER, { "text-anchor": "middle" })] };
  }

  private titleOf(node: TreeNode): TitleLine[] {
    const title = this.titles.get(node) ?? this.writeTitle(node);
    this.titles.set(node, title);
    return title;
  }

  private writeTitle(node: TreeNode): TitleLine[] {
    const lines = (text: string, style: TextStyle, limit: number): TitleLine[] =>
      wrap(text, this.font, style, this.inner, limit).map((line) => ({ text: line, style }));
    if (!node.split) return lines(wordPrediction(node, this.tree), VERDICT, 3);

    const { column } = node.split;
    const tests = [6, 4, 3, 2].map((limit) => wordSplit(node.split!, this.tree, limit).slice(column.length));
    if (tests[0] === "?") return lines(`${column}?`, STRONG, 3);
    // Name as many categories as two lines hold, and count the rest.
    const wrapped = tests.map((test) => lines(test.trimStart(), PLAIN, 3));
    return [...lines(`${column} `, STRONG, 2), ...(wrapped.find((test) => test.length <= 2) ?? wrapped.at(-1)!)];
  }

  /** The class mix, or where the mean lies between the tree's lowest and highest. */
  private bar(node: TreeNode, y: number): Shape[] {
    const piece = (start: number, share: number, attrs: Shape["attrs"]): Shape => ({
      tag: "rect",
      attrs: { x: PADDING + start * this.inner, y, width: share * this.inner, height: BAR, rx: 1.5, ...attrs },
    });
    const track = piece(0, 1, { fill: NEUTRAL, "fill-opacity": 0.3 });
    if (!this.tree.classes) {
      const { color, strength } = tintOf(node, this.tree);
      return [track, piece(0, 0.03 + 0.97 * strength, { fill: color })];
    }
    const present = classShares(node).flatMap((share, index) => (share > 0 ? [{ share, index }] : []));
    const largest = present.sort((a, b) => b.share - a.share).slice(0, MAX_SEGMENTS);
    let end = 0;
    const segments = largest
      .sort((a, b) => a.index - b.index)
      .map(({ share, index }) => piece((end += share) - share, share, { fill: classColor(index) }));
    return [track, ...segments];
  }

  /** Wordings of the figure beside the row count, longest first. A split's includes its prediction, which a leaf has as its title. */
  private figuresOf(node: TreeNode): string[] {
    const purity = purityOf(node);
    const prediction = wordPrediction(node, this.tree);
    if (purity === undefined) return node.split ? [`mean ${prediction}`, prediction] : [];
    return node.split
      ? [`${formatShare(purity, 0)} ${oneLine(prediction)}`, formatShare(purity, 0)]
      : [formatShare(purity)];
  }

  private caption(node: TreeNode, y: number): Shape[] {
    const rows = countOf(node.rows, "row");
    const figure = this.figuresOf(node).find(
      (choice) => this.font.measure(rows + choice, SMALL) + PADDING <= this.inner,
    );
    const shapes = [textShape(rows, SMALL, { x: PADDING, y })];
    if (figure) shapes.push(textShape(figure, SMALL, { x: this.width - PADDING, y, "text-anchor": "end" }));
    return shapes;
  }
}
