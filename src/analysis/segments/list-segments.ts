import { extent, max, minIndex } from "d3-array";
import type { Recipe } from "../../model/recipe";
import { pathTo, ruleOf } from "../../model/rule";
import { wordRule } from "../../wording/rule";
import {
  SEGMENTS_PER_PAGE,
  type Figures,
  type Segment,
  type SegmentOrder,
  type SegmentPage,
  type SegmentsView,
} from "../../protocol/segments";
import type { Tree } from "../../model/tree";
import type { Steps } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import { measurer, momentsByNode, routedTraining, type RoutedRows } from "./measure";
import { forecaster } from "./new-rows";

const LEVELS_IN_RULE = 12;
const ROWS_BETWEEN_PAUSES = 50_000;

interface Leaf extends Figures {
  id: number;
}

export interface SortedSegments extends Pick<SegmentPage, "className" | "overall" | "range"> {
  leaves: Leaf[];
}

interface Measured {
  label: number;
  test?: RoutedRows;
  overall: Figures;
  /** From left to right. */
  leaves: Leaf[];
  range: [number, number];
  sorted?: { key: string; leaves: Leaf[] };
}

const SORT_KEYS: Record<Exclude<SegmentOrder, "tree">, (leaf: Leaf) => number | undefined> = {
  rows: ({ training }) => training.rows,
  value: ({ training }) => training.value,
  estimate: ({ forecast }) => forecast?.value,
  low: ({ forecast }) => forecast?.interval[0],
  testRows: ({ test }) => test?.rows,
  testValue: ({ test }) => test?.value,
};

const latest = new WeakMap<Fit, Measured>();

/** Every leaf's figures, in the order that `view` asks for. */
export function* sortSegments(fit: Fit, recipe: Recipe, view: SegmentsView, test?: RoutedRows): Steps<SortedSegments> {
  const { tree } = fit;
  const asked = tree.classes?.indexOf(view.className!) ?? 0;
  const label = asked < 0 ? (fit.plan.event ?? defaultClass(tree)) : asked;
  const known = latest.get(fit);
  const measured =
    known?.label === label && known.test === test ? known : yield* measureLeaves(fit, recipe, label, test);
  latest.set(fit, measured);

  const key = `${view.order} ${view.descending}`;
  if (measured.sorted?.key !== key) measured.sorted = { key, leaves: sortLeaves(measured.leaves, view) };
  const { overall, range, sorted } = measured;
  return { className: tree.classes?.[label], overall, range, leaves: sorted.leaves };
}

/** Only one page's rules are worded, so any size of tree pages quickly. */
export function pageOf({ leaves, ...whole }: SortedSegments, tree: Tree, wanted: number): SegmentPage {
  const page = Math.min(wanted, Math.ceil(leaves.length / SEGMENTS_PER_PAGE) - 1);
  const shown = leaves.slice(page * SEGMENTS_PER_PAGE, (page + 1) * SEGMENTS_PER_PAGE);
  return { ...whole, page, segments: shown.map((leaf) => segmentOf(leaf, tree, LEVELS_IN_RULE)) };
}

export function segmentOf(leaf: Leaf, tree: Tree, levelLimit?: number): Segment {
  const positions = pathTo(leaf.id, (id) => tree.nodes[id]).map(({ child }) => child);
  return { ...leaf, positions, rule: wordSegment(tree, leaf.id, levelLimit) };
}

/** Without a limit, every category is named, as a rule that leaves the editor needs. */
export function wordSegment({ nodes, columns }: Tree, id: number, levelLimit: number = Infinity): string {
  return wordRule(ruleOf(pathTo(id, (ancestor) => nodes[ancestor])), columns, levelLimit);
}

/** Without an event, the rarest class is the one to look for, unless it is only a few stray rows. */
function defaultClass({ nodes }: Tree): number {
  const counts = nodes[0].classCounts!;
  const fewest = 0.01 * max(counts)!;
  return minIndex(counts, (count) => (count > fewest ? count : undefined));
}

function* measureLeaves(fit: Fit, recipe: Recipe, label: number, test?: RoutedRows): Steps<Measured> {
  const { nodes, targetFormat } = fit.tree;
  const isDate = Boolean(targetFormat?.calendar);
  const inTraining = measurer(yield* routedTraining(fit), label, isDate);
  const inTest = test && measurer(test, label, isDate);
  // Only a rate, or a target that is never negative, has a lift.
  const lowest = fit.tree.classes || inTraining(0).lift ? 0 : -Infinity;
  const forecast = forecaster(fit.tree, yield* momentsByNode(fit, recipe, label), lowest);
  const figuresOf = (id: number): Leaf => ({
    id,
    training: inTraining(id),
    forecast: forecast(id),
    test: inTest?.(id),
  });
  const leaves: Leaf[] = [];
  for (let open = [0], sincePause = 0; open.length > 0;) {
    const id = open.pop()!;
    const { children, rows } = nodes[id];
    for (let child = children.length - 1; child >= 0; child--) open.push(children[child]);
    if (children.length > 0) continue;
    leaves.push(figuresOf(id));
    if ((sincePause += rows + 10) < ROWS_BETWEEN_PAUSES) continue;
    sincePause = 0;
    yield leaves.length / fit.tree.leaves;
  }
  const range = extent(leaves, ({ training }) => training.value) as [number, number];
  return { label, test, overall: figuresOf(0), leaves, range };
}

/** Leaves without the figure come last either way. Among equals the larger leads, as the surer. */
function sortLeaves(leaves: Leaf[], { order, descending }: SegmentsView): Leaf[] {
  if (order === "tree") return descending ? leaves.toReversed() : leaves;
  const keyOf = SORT_KEYS[order];
  const sign = descending ? -1 : 1;
  const rank = (leaf: Leaf): number => sign * (keyOf(leaf) ?? sign * Infinity);
  return leaves.toSorted((a, b) => rank(a) - rank(b) || b.training.rows - a.training.rows);
}
