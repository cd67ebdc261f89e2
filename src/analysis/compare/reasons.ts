import { groups, min } from "d3-array";
import type { Drift } from "../../protocol/comparison";
import { countOf, formatCount, formatFigure, formatScore, formatValue } from "../../wording/format";
import { figuresOf } from "../../wording/node";
import type { Tree, TreeNode } from "../../model/tree";
import { wordLeaves } from "../../wording/tree";
import type { ScoredSplit, SplitRanker } from "./split-ranker";

/** What one tree did at a fork. */
export interface ForkChoice {
  label: string;
  tree: Tree;
  node: TreeNode;
  ranker: SplitRanker;
  /** Set for a saved tree, whose choice these rows and this search cannot explain. */
  drift?: Drift;
  /** Its own split, unless it is a leaf, and the other trees' splits, as its criterion scores them. */
  own?: ScoredSplit;
  rivals: ScoredSplit[];
}

/** What follows a subject. `s` ends its verbs: "s" after one tree's name and nothing after several. */
type Predicate = (s: string) => string;

interface Clause {
  says: Predicate;
  /** It says no more than which split scored higher. */
  plain?: boolean;
}

const DRIFTS: Record<Drift, string> = {
  changed: "was fitted to other rows",
  differs: "was edited or grown by another version",
};

type Naming = (entry: ScoredSplit) => string;

/** One sentence on why trees part at a node. Each cause is checked against the figures before it is named. */
export function explainFork(forkChoices: ForkChoice[], name: Naming): string {
  const clauses = forkChoices.map((forkChoice) => ({
    label: forkChoice.label,
    ...clauseFor(forkChoice, name, forkChoices.length === 2),
  }));
  const ordered = clauses.toSorted((a, b) => Number(a.plain ?? false) - Number(b.plain ?? false));
  const parts = groups(ordered, ({ says }) => says("s")).map(([, alike]) => {
    const subject = listAll(alike.map(({ label }) => label));
    return `${subject} ${alike[0].says(alike.length === 1 ? "s" : "")}`;
  });
  const lead = clauses.every(({ plain }) => plain) ? "The criteria rank these splits differently: " : "";
  return `${lead}${parts.join("; ")}.`;
}

export function listAll(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

function clauseFor(forkChoice: ForkChoice, name: Naming, isDuel: boolean): Clause {
  const { own, rivals, ranker, drift } = forkChoice;
  if (drift && !forkChoice.node.forced)
    return { says: () => `${DRIFTS[drift]}, and ${own ? `splits on ${name(own)}` : "stops here"}` };
  const futile = forkChoice.node.stop === "no-gain" && rivals.find((rival) => keepsMajority(ranker, rival));
  if (futile)
    return {
      says: (s) => `stop${s} here, ${wordStopCause(forkChoice)}: after ${name(futile)}, ${wordMajority(futile)}`,
    };
  if (!own) return { says: (s) => `stop${s} here, ${wordStopCause(forkChoice)}` };
  if (forkChoice.node.forced) return { says: (s) => `follow${s} your choice of ${name(own)}` };
  if (forkChoice.node.lookahead) {
    const { gainGivenUp, gainBought } = figuresOf(forkChoice.node, forkChoice.tree).lookahead!;
    const trade = `giving up ${formatScore(gainGivenUp)} of gain here for ${formatScore(gainBought)} more below`;
    return { says: (s) => `take${s} ${name(own)}, ${trade}` };
  }
  if (rivals.length === 0) {
    const hope = own.gain === 0 ? ", which gains nothing itself but leads to splits that do" : "";
    return { says: (s) => `go${s && "es"} on to split on ${name(own)}${hope}`, plain: true };
  }
  for (const rival of rivals.toSorted((a, b) => ranker.order(b, a))) {
    const says =
      ranker.order(rival, own) >= 0 ? whyNot(forkChoice, own, rival, name) : whyLower(ranker, own, rival, name);
    if (says) return { says };
  }
  const purest = ({ children }: ScoredSplit): number => min(children, (child) => child.impurity)!;
  const isPurest =
    isDuel && forkChoice.tree.criterion === "entropy" && own.children.length === 2 && purest(own) < purest(rivals[0]);
  return { says: (s) => `prefer${s} ${name(own)}${isPurest ? ", which has the purest branch" : ""}`, plain: true };
}

function wordStopCause({ node, tree: { limits }, ranker }: ForkChoice): string {
  const { criterion, lambda } = ranker.plan.options;
  switch (node.stop!) {
    case "max-depth":
      return `at the depth limit of ${formatCount(limits.maxDepth!)}`;
    case "max-leaves":
      return `to stay within ${wordLeaves(limits.maxLeaves!)}`;
    case "min-samples-split":
      return `with fewer than the ${countOf(limits.minSamplesSplit, "row")} needed to split`;
    case "min-samples-leaf":
      return `as no split on offer leaves every child ${countOf(limits.minSamplesLeaf, "row")}`;
    case "min-impurity-decrease":
      return `as the best weighted gain is below ${formatFigure(limits.minImpurityDecrease)}`;
    case "pruned":
      return "as pruning cut off the splits below";
    case "no-gain":
      return `finding no split that gains anything${criterion.gain.isImpurityDecrease ? "" : ` with λ = ${formatValue(lambda)}`}`;
    case "identical-rows":
      return `as the rows are alike in every column${ranker.plan.set.valuesAreThresholds ? " once binned" : ""}`;
    case "forced":
      return "because you made it a leaf";
    case "pure":
      return "as every row has the same outcome";
  }
}

/** Why a rival that scores at least as well was not taken. */
function whyNot({ ranker, rivals }: ForkChoice, own: ScoredSplit, rival: ScoredSplit, name: Naming): Predicate {
  const isOnlyRival = rivals.length === 1;
  const barred = whyBarred(ranker, rival, name);
  if (barred) return barred;
  if (ranker.byRatio && ranker.isBelowAverage(rival))
    return (s) => `pass${s && "es"} over ${name(rival)}, whose gain is below the columns' average`;
  if (ranker.byRatio && ranker.isBeatenInColumn(rival))
    return (s) => `pass${s && "es"} over ${name(rival)}, as each column enters only one cut, picked by gain`;
  if (ranker.order(rival, own) === 0) {
    const pair = isOnlyRival ? "these two splits" : `${name(own)} with ${name(rival)}`;
    return (s) => `tie${s} ${pair}${wordTieBreak(ranker, own, rival, s)}`;
  }
  if (ranker.plan.options.maxFeatures !== undefined)
    return () => `did not get ${rival.condition.column} in this node's random draw of columns`;
  return (s) => `keep${s} ${name(own)}, though ${name(rival)} scores higher`;
}

/** Why a recipe cannot make a split at all. */
function whyBarred(ranker: SplitRanker, rival: ScoredSplit, name: Naming): Predicate | undefined {
  const { options, set } = ranker.plan;
  const { column, groups } = rival.condition;
  const feature = set.features.find(({ name }) => name === column);
  if (!feature) return (s) => `leave${s} ${column} out`;
  if (rival.children.length > 2 && !options.multiway)
    return () => `can only split in two, which rules out ${name(rival)}`;
  if (options.multiway && groups?.some((levels) => levels.length > 1))
    return () => `must give each category its own branch, which rules out ${name(rival)}`;
  if (rival.children.some(({ rows }) => rows < options.minSamplesLeaf))
    return (s) => `need${s} ${countOf(options.minSamplesLeaf, "row")} in each child, which rules out ${name(rival)}`;
  if (ranker.orderInColumn(rival) <= 0) return undefined;
  if (feature.type !== "category" && set.valuesAreThresholds)
    return () => `can cut only at bin edges, which rules out ${name(rival)}`;
  return (
    groups && ((s) => `tr${s ? "ies" : "y"} only some groupings of ${column}, and miss${s && "es"} ${name(rival)}`)
  );
}

function wordTieBreak({ plan }: SplitRanker, own: ScoredSplit, rival: ScoredSplit, s: string): string {
  if (own.gain === 0) return ` at zero gain and take${s} the most even one on offer`;
  const [mine, theirs] = [own, rival].map(({ condition }) =>
    plan.set.features.findIndex(({ name }) => name === condition.column),
  );
  if (mine < theirs) return ` and take${s} the earlier column, ${own.condition.column}`;
  const isLower = mine === theirs && own.condition.threshold! < rival.condition.threshold!;
  return isLower ? ` and take${s} the lower threshold` : "";
}

/** Why a rival scores lower, where that comes from more than the impurity. */
function whyLower(ranker: SplitRanker, own: ScoredSplit, rival: ScoredSplit, name: Naming): Predicate | undefined {
  if (keepsMajority(ranker, rival))
    return (s) => `give${s} ${name(rival)} no gain, as ${wordMajority(rival)}, and take${s} ${name(own)}`;
  if (ranker.byRatio && ranker.orderByGain(rival, own) >= 0 && !ranker.isBeatenInColumn(rival)) {
    const [large, small] = [rival, own].map(({ divisor }) => formatFigure(divisor, 3));
    return (s) => `mark${s} down ${name(rival)} for its split information, ${large} bits against ${small}`;
  }
  const { criterion, lambda } = ranker.plan.options;
  if (criterion.gain.isImpurityDecrease || lambda === 0 || ranker.orderWithoutLambda(rival, own) < 0) return undefined;
  return (s) => `rank${s} ${name(rival)} lower only because of the penalty λ = ${formatValue(lambda)}`;
}

/** Error counts only the rows outside the majority, so it sees nothing in a split that changes no prediction. */
function keepsMajority({ plan }: SplitRanker, { gain, node, children }: ScoredSplit): boolean {
  const isSame = children.every(({ prediction }) => prediction === node.prediction);
  return plan.options.criterion.name === "error" && gain === 0 && isSame;
}

function wordMajority({ children }: ScoredSplit): string {
  return `${children.length === 2 ? "both" : "all its"} branches keep the same majority`;
}
