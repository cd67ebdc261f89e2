import { allocateLike, isShared, type Cells, type ThreadPool } from "../../runtime/thread-pool";
import { LANES, newPack, SAFE_CODES, type Pack } from "./pack";
import type { Bins } from "../search/binned/bins";
import { batchTaskKind, runBatches } from "../../runtime/batches";
import type { Steps } from "../../runtime/steps";
import { cellsAt, targetsOf, type TrainingSet } from "../training-set";

/** Fewer category cells than this stay in a processor's cache, where they are as quickly read by row. */
const CACHED_CELLS = 100_000;

/**
 * What every node reads about each of its rows, kept in the rows' own order and moved along with them. A node deep in a
 * large tree then reads a stretch of memory, instead of a cache line for every cell.
 */
export interface NodeOrderedData {
  rows: Int32Array;
  /** Labels or values. */
  targets: Cells;
  weights?: Float64Array;
  /** The numeric columns' codes. */
  packs: Pack[];
  /** Some category columns' codes, plus 1. */
  levelPacks?: Pack[];
  /** By feature: its lane, counted through all of `levelPacks`, or -1. */
  levelLanes?: Int32Array;
}

/** Fills a pack from the table's own, or from up to four category columns. */
interface PackSource {
  to: Pack;
  from: Float64Array | Int32Array[];
}

export const packFilling = batchTaskKind("gather", (rows: Int32Array) => ({ to, from }: PackSource): void => {
  if (Array.isArray(from)) from.forEach((codes, lane) => fillLane(to.codes, lane, codes, rows));
  else fillCells(to.cells, from, rows);
});

function fillCells(to: Float64Array, from: Float64Array, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
}

function fillLabels(to: Int32Array, from: Int32Array, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) to[i] = from[rows[i]];
}

function fillLane(to: Uint16Array, lane: number, from: Int32Array, rows: Int32Array): void {
  for (let i = 0; i < rows.length; i++) to[LANES * i + lane] = from[rows[i]] + 1;
}

/** Only the rows, their targets and their weights. */
export function gatherTargets({ rows, outcome, weights }: TrainingSet, pool?: ThreadPool): NodeOrderedData {
  const ownRows = allocateLike(rows, rows.length, pool);
  ownRows.set(rows);
  return {
    rows: ownRows,
    targets: cellsAt(targetsOf(outcome), rows, pool),
    weights: weights && cellsAt(weights, rows, pool),
    packs: [],
    levelPacks: undefined,
    levelLanes: undefined,
  };
}

/** Puts other rows of the same set at the start, with their targets and weights. */
export function refillTargets(data: NodeOrderedData, { outcome, weights }: TrainingSet, rows: Int32Array): void {
  data.rows.set(rows);
  if (outcome.task === "regression") fillCells(data.targets as Float64Array, outcome.values, rows);
  else fillLabels(data.targets as Int32Array, outcome.labels, rows);
  if (weights) fillCells(data.weights!, weights, rows);
}

/** The same for their codes. */
export function refillPacks({ packs }: NodeOrderedData, bins: Bins, rows: Int32Array): void {
  packs.forEach(({ cells }, pack) => fillCells(cells, bins.packs[pack].cells, rows));
}

/** With a pool, the arrays are in shared memory. */
export function* gatherNodeData(
  set: TrainingSet,
  bins?: Bins,
  pool?: ThreadPool,
  cachedCells: number = CACHED_CELLS,
): Steps<NodeOrderedData> {
  const nodeData = gatherTargets(set, pool);
  const { rows } = nodeData;
  const sources = (bins?.packs ?? []).map(({ cells }): PackSource => ({ to: newPack(rows.length, pool), from: cells }));
  nodeData.packs = sources.map(({ to }) => to);

  const coded: Int32Array[] = [];
  const lanes = Int32Array.from(set.features, (column) =>
    column.type === "category" && column.levels.length < SAFE_CODES ? coded.push(column.codes) - 1 : -1,
  );
  if (coded.length > 0 && coded.length * coded[0].length > cachedCells) {
    for (let first = 0; first < coded.length; first += LANES)
      sources.push({ to: newPack(rows.length, pool), from: coded.slice(first, first + LANES) });
    nodeData.levelPacks = sources.slice(nodeData.packs.length).map(({ to }) => to);
    nodeData.levelLanes = lanes;
  }
  const isVisible = sources.every(({ from }) => [from].flat().every(isShared));
  yield* runBatches(packFilling, rows, sources, rows.length, isVisible ? pool : undefined);
  return nodeData;
}
