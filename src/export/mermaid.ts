import { formatCount, oneLine } from "../wording/format";
import { drawnSize, wordCaptions, wordSize, wordVerdict } from "../wording/node";
import { wordMark } from "../wording/steering";
import type { Tree } from "../model/tree";
import { wordAnswer, wordLeaves, wordSample, wordSplit } from "../wording/tree";
import type { Arrangement } from "../diagram/arrange";
import { edgeWidth, INK, tintOnPaper } from "../diagram/palette";
import { shorten } from "../diagram/shape";
import { isFolded, listShown, type Shown, type ShownNode } from "../diagram/unfold";
import { arrangePicture, SLIDE, wordOmissions, type PictureOptions } from "./picture-view";

/** Mermaid's default limits are 500 edges and 50,000 characters. */
const MAX_NODES = 500;
const MAX_LENGTH = 49_000;
const MAX_LINE = 160;
const LEVEL_LIMIT = 6;
const SPACING = "config: { flowchart: { nodeSpacing: 38, rankSpacing: 90, padding: 8 } }";
/** Mermaid's own nodes and gaps are larger than our cards'. */
const ROOM = { width: 0.9 * SLIDE.width, height: 0.75 * SLIDE.height };

/** Flowchart source for any Mermaid from version 11 on. A tree past Mermaid's default limits is folded to fit. */
export function toMermaid(tree: Tree, options: PictureOptions = {}): string {
  for (let maxNodes = MAX_NODES; ; maxNodes = Math.floor(maxNodes * 0.8)) {
    const source = writeFlowchart(arrangePicture(tree, options, ROOM, maxNodes), tree);
    if (source.length <= MAX_LENGTH) return source;
  }
}

/** A YAML string. What Mermaid would act on before it reads the YAML, such as `%%` or a tag, is escaped too. */
function titleOf(tree: Tree, top: ShownNode): string {
  const parts = [`Decision tree for ${tree.target}`, wordSample(tree) ?? [], wordOmissions(tree, top)].flat();
  const title = JSON.stringify(parts.map((part) => shorten(oneLine(part), MAX_LINE)).join(" · "));
  // Mermaid would drop a tag even so. A zero-width space makes it text.
  return title
    .replace(/<(?=[a-z/!?])/gi, "<\\u200b")
    .replace(/[%<>#]/g, (mark) => `\\x${mark.charCodeAt(0).toString(16)}`);
}

function writeFlowchart({ top, cards }: Arrangement, tree: Tree): string {
  const all = listShown(top);
  const direction = cards.direction === "down" ? "TD" : "LR";
  const lines = ["---", `title: ${titleOf(tree, top)}`, SPACING, "---", `flowchart ${direction}`];
  const styles: string[] = [];
  all.forEach((shown, index) => {
    const name = shown.kind === "node" ? `n${shown.id}` : `more${index}`;
    const label = quote(labelLines(shown, tree));
    lines.push(shown.kind === "node" && shown.node.split ? `  ${name}[${label}]` : `  ${name}(${label})`);
    if (shown.parent) {
      const answer = shown.kind === "node" && quote([wordAnswer(shown.parent.node.split!, shown.position)]);
      lines.push(`  n${shown.parent.id} ${answer ? `-->|${answer}|` : "-.->"} ${name}`);
    }
    if (shown.kind === "rest") return;
    const tint = cards.shading.ofNode(shown.node);
    const dashes = isFolded(shown) ? ",stroke-dasharray:4 3" : "";
    styles.push(`  style ${name} fill:${tintOnPaper(tint)},stroke:${tint.color},color:${INK}${dashes}`);
    const width = edgeWidth(drawnSize(shown.node) / drawnSize(top.node), 6);
    if (shown.parent) styles.push(`  linkStyle ${index - 1} stroke-width:${width}px`);
  });
  return `${[...lines, ...styles].join("\n")}\n`;
}

function labelLines(shown: Shown, tree: Tree): string[] {
  if (shown.kind === "rest") return [`${formatCount(shown.count)} more`];
  const { node } = shown;
  const rows = [wordSize(node), ...wordCaptions(node, tree).slice(0, 1)].join(" · ");
  const mark = node.forced ? [`(${wordMark(node)})`] : [];
  if (!node.split) return [wordVerdict(node, tree), rows, ...mark];
  const hidden = isFolded(shown) ? [`${wordLeaves(node.leaves)} folded`] : [];
  return [wordSplit(node.split, tree, LEVEL_LIMIT), rows, ...mark, ...hidden];
}

/** What Markdown, HTML or Mermaid itself would act on, even inside quotes. */
const ACTIVE =
  /["#$%&*:<>\\~@[\]`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=\s]|(?<=^\d+)[.)]|(?<=www)\.|(?<=direction)\s/giu;

function quote(lines: string[]): string {
  const escaped = lines.map((line) =>
    shorten(oneLine(line), MAX_LINE).replace(ACTIVE, (mark) => `#${mark.codePointAt(0)};`),
  );
  return `"${escaped.join("\n")}"`;
}
