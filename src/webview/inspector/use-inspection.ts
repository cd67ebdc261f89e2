import { useMemo, useState } from "preact/hooks";
import { positionsOf, type Place } from "../../diagram/unfold";
import type { Condition } from "../../model/condition";
import type { ColumnCuts, NodeDetail, Ranking, Trial } from "../../protocol/inspection";
import { sameSplit } from "../../model/steering";
import type { TreeSummary } from "../../model/tree";
import type { NodeSource } from "../node-source";
import type { Session } from "../session";
import { useQuery, type QueryState } from "../use-query";
import { shownCuts, shownRanking, shownTrial } from "./shown-figures";

export const FEW_RIVALS = 5;
export const MOST_RIVALS = 100;

/** An answer about the node and tree on screen, never an earlier one. */
export type InspectionPart<Answer> = Pick<QueryState<Answer>, "answer" | "problem">;

export function current<Answer>({ answer, problem, loading }: QueryState<Answer>): InspectionPart<Answer> {
  return loading ? {} : { answer, problem };
}

/** `current`, with scores as they are shown. */
function useShown<Answer>(
  state: QueryState<Answer>,
  tree: TreeSummary,
  show: (answer: Answer, tree: TreeSummary) => Answer,
): InspectionPart<Answer> {
  const { answer, problem } = current(state);
  return { answer: useMemo(() => answer && show(answer, tree), [answer]), problem };
}

/** What the inspector's sections show and change. */
export interface Inspection {
  session: Session;
  tree: TreeSummary;
  positions: number[];
  detail: InspectionPart<NodeDetail>;
  ranking: InspectionPart<Ranking>;
  /** Ranking every column of a large node takes far longer than finding the best few, so it waits to be asked for. */
  showsMoreRivals: boolean;
  showMoreRivals(shows: boolean): void;
  /** The column being explored, and its cuts. */
  column?: string;
  profile: InspectionPart<ColumnCuts>;
  /** The split whose figures are shown: the tree's own until another is tried. */
  trial?: Trial;
  /** Whether that is a split the tree did not make. */
  isTrying: boolean;
  /** Explores a column from its best cut. Undefined returns to the winner. */
  explore(column: string | undefined): void;
  tryCut(trial: Trial): void;
  /** For a split that the profile does not hold. A typed threshold replaces the condition's. */
  tryCondition(condition: Condition, threshold?: string): void;
  /** The state of the query that `tryCondition` started. */
  typed: Pick<QueryState<Trial>, "loading" | "problem"> & { condition?: Condition };
}

interface Exploration {
  place: Place;
  revision: number;
  column?: string;
  trial?: Trial;
  condition?: Condition;
  threshold?: string;
}

export function isSameSplit(a: Condition | undefined, b: Condition | undefined): boolean {
  return a !== undefined && b !== undefined && sameSplit(a, b);
}

/** Asks for each part separately, so that the cheap ones show first. */
export function useInspection(session: Session, source: NodeSource, place: Place): Inspection {
  const { summary: tree, revision } = source;
  const positions = positionsOf(place);
  const [stored, store] = useState<Exploration>();
  // The column outlives a refit, so that criteria can be compared on it. A cut's figures do not.
  const isFeature = tree.columns.some(({ name, role }) => name === stored?.column && role === "feature");
  const chosenColumn = stored?.place === place && isFeature ? stored.column : undefined;
  const exploration = stored?.place === place && stored.revision === revision ? stored : undefined;

  const detail = useShown(useQuery(session, "nodeDetail", { positions }), tree, shownTrial);
  const [showsMoreRivals, showMoreRivals] = useState(false);
  const few = useShown(useQuery(session, "rivals", { positions, limit: FEW_RIVALS }), tree, shownRanking);
  const asksMore = showsMoreRivals && few.answer?.hasMore;
  const many = useShown(
    useQuery(session, "rivals", asksMore ? { positions, limit: MOST_RIVALS } : undefined),
    tree,
    shownRanking,
  );
  const ranking = many.answer || many.problem ? many : few;
  // A node that is drawn already names its column, so its cuts need not wait for the detail.
  const node = detail.answer?.node ?? source.atPlace(place);
  const own = node?.split;
  const winner = own ?? ranking.answer?.rivals.at(0)?.condition;
  const column = node && node.stop !== "pure" ? (chosenColumn ?? winner?.column) : undefined;
  const profile = useShown(
    useQuery(session, "columnProfile", column === undefined ? undefined : { positions, column }),
    tree,
    shownCuts,
  );
  const { condition, threshold } = exploration ?? {};
  const typed = useQuery(session, "trial", condition && { positions, condition, threshold });

  const best = own && own.column === column ? detail.answer : profile.answer?.candidates.find(({ best }) => best);
  const trial = useShown(typed, tree, shownTrial).answer ?? exploration?.trial ?? best;
  return {
    session,
    tree,
    positions,
    detail,
    ranking,
    showsMoreRivals,
    showMoreRivals,
    column,
    profile,
    trial,
    isTrying: trial !== undefined && !isSameSplit(trial.node.split, own),
    explore: (name) => store({ place, revision, column: name }),
    tryCut: (tried) => store({ place, revision, column: chosenColumn, trial: tried }),
    tryCondition: (tried, text) =>
      store({ place, revision, column: chosenColumn, trial, condition: tried, threshold: text }),
    typed: { ...typed, condition },
  };
}
