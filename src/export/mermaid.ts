import { countOf, formatCount, oneLine } from "../wording/format";
import { wordMark } from "../wording/steering";
import type { Tree } from "../model/tree";
import { wordAnswer, wordLeaves, wordOutcome, wordSample, wordSplit } from "../wording/tree";
import { edgeWidth, INK, tintOf, tintOnPaper } from "../diagram/palette";
import { isFolded, listShown, unfold, type Shown } from "../diagram/unfold";

/** Mermaid's default limits are 500 edges and 50,000 characters. */
const MAX_NODES = 500;
const MAX_LENGTH = 49_000;
const MAX_LINE = 160;
const LEVEL_LIMIT = 6;

/** Flowchart source for any Mermaid from version 11 on. A tree past Mermaid's default limits is folded to fit. */
export function toMermaid(tree: Tree): string {
  for (let maxNodes = MAX_NODES; ; maxNodes = Math.floor(maxNodes * 0.8)) {
    const top = unfold({ nodeAt: (id) => tree.nodes[id], maxNodes, pageSize: Math.ceil(maxNodes / 5) });
    const source = writeFlowchart(listShown(top), tree);
    if (source.length <= MAX_LENGTH) return source;
  }
}

function writeFlowchart(all: Shown[], tree: Tree): string {
  const sample = wordSample(tree);
  const lines = [...(sample ? ["---", `title: ${sample}`, "---"] : []), "flowchart TD"];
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
    const tint = tintOf(shown.node, tree);
    const dashes = isFolded(shown) ? ",stroke-dasharray:4 3" : "";
    styles.push(`  style ${name} fill:${tintOnPaper(tint)},stroke:${tint.color},color:${INK}${dashes}`);
    const width = edgeWidth(shown.node.rows / tree.nodes[0].rows, 6);
    if (shown.parent) styles.push(`  linkStyle ${index - 1} stroke-width:${width}px`);
  });
  return `${[...lines, ...styles].join("\n")}\n`;
}

function labelLines(shown: Shown, tree: Tree): string[] {
  if (shown.kind === "rest") return [`${formatCount(shown.count)} more`];
  const { node } = shown;
  const rows = countOf(node.rows, "row");
  const mark = node.forced ? [`(${wordMark(node)})`] : [];
  if (!node.split) return [wordOutcome(node, tree), rows, ...mark];
  const hidden = isFolded(shown) ? [`${wordLeaves(node.leaves)} folded`] : [];
  return [wordSplit(node.split, tree, LEVEL_LIMIT), rows, ...mark, ...hidden];
}

/** What Markdown, HTML or Mermaid itself would act on, even inside quotes. */
const ACTIVE =
  /["#$%&*:<>\\~@[\]`]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[-+=\s]|(?<=^\d+)[.)]|(?<=www)\.|(?<=direction)\s/giu;

function quote(lines: string[]): string {
  const escaped = lines.map((line) => shorten(oneLine(line)).replace(ACTIVE, (mark) => `#${mark.codePointAt(0)};`));
  return `"${escaped.join("\n")}"`;
}

/** Cuts the middle, because a question ends with its threshold. */
function shorten(line: string): string {
  const letters = [...line];
  if (letters.length <= MAX_LINE) return line;
  return `${letters.slice(0, MAX_LINE / 2).join("")}…${letters.slice(-MAX_LINE / 2).join("")}`;
}
