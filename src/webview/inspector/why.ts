import type { TreeSummary } from "../../model/tree";
import type { Ranking, Rival, Trial } from "../../protocol/inspection";
import { formatFigure, formatShare } from "../../wording/format";
import { inDrawnOrder, wordContrast } from "../../wording/node";
import { listLevels, wordStop } from "../../wording/tree";

const MOST_TIED = 3;

/** One sentence on why a node is as it is. Undefined while it needs the ranking and lacks it. */
export function wordWhy(detail: Trial, ranking: Ranking | undefined, tree: TreeSummary): string | undefined {
  const { node } = detail;
  if (!node.split) return `This is a leaf. ${wordStop(node, tree) ?? ""}`.trim();
  if (!ranking) return undefined;
  const { column } = node.split;
  const effect = wordEffect(detail, tree);
  const { rivals } = ranking;
  const winner = rivals.find(({ result }) => result === "winner");
  if (node.forced?.instead || (node.forced && !winner)) return `This split comes from steering, and ${effect}.`;
  if (node.lookahead) return `${column} won for the splits that it leads to. It ${effect}.`;
  if (winner?.condition.column !== column)
    return `This split ${effect}, but is not the best one for the rows as they are now.`;
  if (node.gain === 0) return `No split gains anything here, so ${column} was taken for the splits that it leads to.`;
  if (winner.rank !== 1) return `${column} won among the columns drawn for this node: it ${effect}.`;
  const tied = rivals.filter(({ result }) => result === "tied").map(({ condition }) => condition.column);
  if (tied.length > 0) return `${column} ${effect}, and won a tie with ${listLevels(tied, MOST_TIED)} by coming first.`;
  const next = rivals.find((rival) => rival !== winner && !rival.barred);
  if (next) return `${column} won: it ${effect}, ${wordLead(winner, next)}.`;
  const others = rivals.length > 1 ? "no other column gains enough to compete" : "no other column can split these rows";
  return `${column} won: it ${effect}, and ${others}.`;
}

function wordEffect({ node, children }: Trial, tree: TreeSummary): string {
  if (children.length > 2) return `divides the rows ${children.length} ways`;
  return `separates ${wordContrast(inDrawnOrder(node.split!, children), tree)}`;
}

function wordLead(winner: Rival, next: Rival): string {
  const [own, other] = [winner, next].map(({ gain, ratio }) => ratio ?? gain);
  if (other <= 0) return "and no other column gains anything";
  const measure = winner.ratio === undefined ? "gain" : "gain ratio";
  const { column } = next.condition;
  if (own >= 2 * other) return `with ${formatFigure(own / other, 2)} times the ${measure} of ${column}`;
  return `with ${formatShare(own / other - 1, own < 1.02 * other ? 1 : 0)} more ${measure} than ${column}`;
}
