import type { TreeNode, TreeSummary } from "../model/tree";
import { formatScore } from "./format";
import { validatedFigures } from "./scores";
import { columnNamed, wordCut, wordLeaves, wordTrainingScore } from "./tree";

const LEVEL_LIMIT = 3;

const CLAIMS = {
  better: "Look-ahead helped",
  "better-odds": "Look-ahead improved the leaves' odds, though not clearly the score",
  "within-noise": "Look-ahead made no clear difference",
  "worse-odds": "Look-ahead made the leaves' odds worse, though not clearly the score",
  worse: "Look-ahead did worse on new rows",
  unchanged: "Look-ahead found no better tree than the greedy one",
  unknown: "Look-ahead was not validated, so it may not help on new rows",
};

/** Whether look-ahead helped, and the figures that say so. */
export function wordLookahead(tree: TreeSummary): string {
  const { verdict, greedy } = tree.lookahead!;
  if (verdict === "unchanged") {
    const isUnlimited = tree.leaves === 1 && (tree.limits.maxDepth ?? tree.limits.maxLeaves) === undefined;
    return `${CLAIMS.unchanged}.${isUnlimited ? " A limit on depth or leaves lets it try more than one leaf." : ""}`;
  }
  const sizes =
    greedy.leaves === tree.leaves ? "" : ` It has ${wordLeaves(tree.leaves)}, and the greedy one ${greedy.leaves}.`;
  if (verdict === "unknown") {
    const other = wordTrainingScore({ ...tree, trainingScore: greedy.trainingScore }).split(" ");
    return `${CLAIMS.unknown}: ${wordTrainingScore(tree)}, against ${other.at(-1)} for the greedy tree.${sizes}`;
  }
  const [[own], [other]] = [tree.validation!, greedy.validation!].map((score) => validatedFigures(score, tree));
  const scores = `validated ${own.name} ${own.value}, against ${other.value} for the greedy tree on the same folds`;
  return `${CLAIMS[verdict]}: ${scores}.${sizes}`;
}

/** What a split that look-ahead chose gave up, and what that bought. The node is as `figuresOf` gives it. */
export function wordLookaheadSplit({ lookahead, leaves }: TreeNode, tree: TreeSummary): string | undefined {
  if (!lookahead) return undefined;
  const { instead, gainGivenUp, gainBought } = lookahead;
  const bought = formatScore(gainBought);
  if (!instead)
    return `Greedy search stops here, as no one split gains anything. The splits below this one gain ${bought}.`;
  const rival = `“${wordCut(instead, columnNamed(tree, instead.column), LEVEL_LIMIT)}”`;
  const cost = gainGivenUp > 0 ? `gives up ${formatScore(gainGivenUp)} of gain here` : "gives up no gain here";
  return `Look-ahead chose this over ${rival}. It ${cost}, and gains ${bought} more below, within ${wordLeaves(leaves)}.`;
}
