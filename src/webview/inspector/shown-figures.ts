// The engine's answers with their scores as they are shown, which for a date target is not in milliseconds.
import type { TreeSummary } from "../../model/tree";
import type { ColumnCuts, Ranking, Trial } from "../../protocol/inspection";
import { figuresOf, shownScore } from "../../wording/node";

export function shownTrial<Kind extends Trial>(trial: Kind, tree: TreeSummary): Kind {
  return {
    ...trial,
    node: figuresOf(trial.node, tree),
    children: trial.children.map((child) => figuresOf(child, tree)),
  };
}

export function shownCuts(cuts: ColumnCuts, tree: TreeSummary): ColumnCuts {
  return { ...cuts, candidates: cuts.candidates.map((candidate) => shownTrial(candidate, tree)) };
}

export function shownRanking(ranking: Ranking, tree: TreeSummary): Ranking {
  const rivals = ranking.rivals.map((rival) => {
    return { ...rival, gain: shownScore(rival.gain, tree), margin: shownScore(rival.margin, tree) };
  });
  return { ...ranking, rivals };
}
