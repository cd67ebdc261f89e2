import type { Cells } from "../../runtime/thread-pool";
import type { Criterion, NodeStatistics } from "../criteria/criterion";
import type { NodeOrderedData } from "../partition/node-ordered-data";
import { targetScaleOf } from "../criteria/target-scale";
import { classCountOf, targetsOf, type TrainingSet } from "../training-set";

/** Sorting a row's label costs about as much as looking at this many classes. */
const SORTING_COST = 16;
/** Up to this many are copied more quickly by a loop than by `set`. */
const FEW_ROWS = 64;

/**
 * One node's targets, gathered so that position i describes row `rows[start + i]`. The buffers are reused from node to
 * node.
 *
 * A set of rows is summed as a *tally line*: one sum per slot, then its weight, then its row count. The slots are the
 * classes present in the node or, for a numeric target, the negative and the positive deviations.
 */
export class NodeSample implements NodeStatistics {
  start = 0;
  count = 0;
  slotCount = 2;
  /** The whole node's tally line. */
  readonly total: Float64Array;
  readonly byClass: boolean;
  readonly weighted: boolean;
  /** See `isCounted`. */
  readonly counted: boolean;

  readonly weights: Float64Array;
  readonly slots: Int32Array;
  /** What each row adds to its slot. */
  readonly slotAmounts: Float64Array;
  /** With two slots, a set of rows is described by just its weight and the sum of these. */
  readonly amounts: Float64Array;

  pure = false;
  readonly classCounts: Int32Array;
  readonly classWeights: Float64Array;
  /** The classes that are present, ascending, which is the class in each slot. */
  readonly slotClasses: Int32Array;
  classesPresent = 0;
  mean = NaN;
  variance = NaN;
  readonly classCount: number;
  readonly unit: number = 1;
  centre = NaN;
  lowestDeviation = NaN;
  highestDeviation = NaN;
  sumOfSquares = NaN;

  /** By position if there is `nodeData`, and otherwise by row. */
  private readonly targets: Cells;
  private readonly classSlots: Int32Array;
  private readonly sums = new Float64Array(4);
  private readonly rootMean?: number;
  private readonly transform?: (target: number) => number;

  constructor(
    readonly set: TrainingSet,
    readonly rows: Int32Array,
    readonly criterion: Criterion,
    readonly lambda: number,
    readonly nodeData?: NodeOrderedData,
  ) {
    const { outcome } = set;
    const classCount = (this.classCount = classCountOf(outcome));
    this.byClass = criterion.sums === "classes";
    this.weighted = set.weights !== undefined;
    this.counted = isCounted(set, criterion);
    this.total = new Float64Array(tallyLengthOf(set));
    this.weights = new Float64Array(rows.length).fill(1);
    this.slots = new Int32Array(rows.length);
    this.amounts = new Float64Array(rows.length);
    this.slotAmounts = this.byClass ? this.weights : this.amounts;
    this.classCounts = new Int32Array(classCount);
    this.classWeights = new Float64Array(classCount);
    this.slotClasses = new Int32Array(classCount);
    this.classSlots = new Int32Array(classCount);
    this.transform = criterion.regression?.transform;
    this.targets = nodeData?.targets ?? targetsOf(outcome);
    if (this.byClass) return;

    const { unit, mean } = targetScaleOf(set.whole ?? set, this.transform);
    this.unit = unit;
    if (criterion.sums !== "gradients") return;
    // Whichever rows this sample goes on to hold, gradients are taken at the mean of the whole training set.
    this.centre = this.rootMean = mean;
  }

  get weight(): number {
    return this.total[this.slotCount];
  }

  /** The length of a tally line. */
  get stride(): number {
    return this.slotCount + 2;
  }

  /** At the root it is exactly 0, whatever rounding says. */
  get residualSum(): number {
    const isRoot = this.count === (this.set.whole ?? this.set).rows.length;
    return isRoot ? 0 : this.amountOf(this.total, 0) * this.unit;
  }

  meanOf(term: (target: number) => number): number {
    const { nodeData, rows, start, count, targets, weights } = this;
    let sum = 0;
    for (let i = 0; i < count; i++) sum += weights[i] * term(targets[nodeData ? start + i : rows[start + i]]);
    return sum / this.weight;
  }

  /** Turns a difference between the search's scores into a gain as nodes report it. */
  gainOf(difference: number): number {
    const { unit, weight, criterion } = this;
    return (criterion.gain.isImpurityDecrease ? difference / weight : difference) * unit * unit;
  }

  load(start: number, end: number): void {
    this.start = start;
    this.count = end - start;
    const { nodeData, rows, targets } = this;
    const { outcome } = this.set;
    const { weights } = nodeData ?? this.set;
    if (weights) for (let i = start; i < end; i++) this.weights[i - start] = weights[nodeData ? i : rows[i]];
    if (outcome.task === "classification") this.loadClasses(targets);
    if (!this.byClass) this.loadDeviations(targets);
    this.total[this.slotCount + 1] = this.count;
  }

  /** Adds the row at a position to the tally line that starts at `offset`. */
  addTo(lines: Float64Array, offset: number, position: number): void {
    addRow(
      lines,
      offset,
      this.slotCount,
      this.slots[position],
      this.slotAmounts[position],
      true,
      this.weights[position],
    );
  }

  /** Fills in the entries that `addRow` leaves out of an unweighted line. Returns the line's rows. */
  complete(lines: Float64Array, offset: number): number {
    const { slotCount } = this;
    if (this.weighted) return lines[offset + slotCount + 1];
    let rows = 0;
    if (this.byClass) for (let slot = 0; slot < slotCount; slot++) rows += lines[offset + slot];
    else rows = lines[offset + slotCount];
    return (lines[offset + slotCount] = lines[offset + slotCount + 1] = rows);
  }

  /** The sum of `amounts` over the rows of a two-slot tally line. */
  amountOf(lines: Float64Array, offset: number): number {
    return this.byClass ? lines[offset + 1] : lines[offset] + lines[offset + 1];
  }

  private loadClasses(labels: Cells): void {
    const { classCounts, classWeights, classSlots, slotClasses, total } = this;
    for (let slot = 0; slot < this.classesPresent; slot++)
      classCounts[slotClasses[slot]] = classWeights[slotClasses[slot]] = 0;
    const isPlainPair = classCounts.length === 2 && !this.weighted;
    if (isPlainPair) classCounts[0] = this.count - (classCounts[1] = this.countSecondClass(labels));
    else this.countClasses(labels);
    if (this.weighted) this.weighClasses();

    const present = (this.classesPresent =
      SORTING_COST * (this.count + 4) < classCounts.length ? this.listFromRows() : this.listFromCounts());
    let weight = 0;
    for (let slot = 0; slot < present; slot++) {
      const label = slotClasses[slot];
      if (!this.weighted) classWeights[label] = classCounts[label];
      weight += total[slot] = classWeights[label];
      classSlots[label] = slot;
    }
    this.slotCount = present;
    total[present] = weight;
    this.pure = present === 1;
    if (present < classCounts.length) this.closeUpSlots();
    if (present === 2 && !isPlainPair) this.takeSecondSlot();
  }

  /** Fills `slotClasses`, and returns how many classes are present. */
  private listFromCounts(): number {
    const { classCounts, slotClasses } = this;
    let present = 0;
    for (let label = 0; label < classCounts.length; label++) if (classCounts[label] > 0) slotClasses[present++] = label;
    return present;
  }

  /** The same, for a node with far fewer rows than there are classes. */
  private listFromRows(): number {
    const { slots, count, slotClasses } = this;
    const labels = slots.slice(0, count).sort();
    let present = 0;
    for (let i = 0; i < count; i++) if (i === 0 || labels[i] > labels[i - 1]) slotClasses[present++] = labels[i];
    return present;
  }

  private countClasses(labels: Cells): void {
    const { nodeData, rows, start, count, slots, classCounts } = this;
    for (let i = 0; i < count; i++) classCounts[(slots[i] = labels[nodeData ? start + i : rows[start + i]])]++;
  }

  /** Two classes without weights take a single pass. */
  private countSecondClass(labels: Cells): number {
    const { nodeData, rows, start, count, slots, amounts } = this;
    let second = 0;
    for (let i = 0; i < count; i++) second += amounts[i] = slots[i] = labels[nodeData ? start + i : rows[start + i]];
    return second;
  }

  private weighClasses(): void {
    const { count, slots, weights, classWeights } = this;
    for (let i = 0; i < count; i++) classWeights[slots[i]] += weights[i];
  }

  private closeUpSlots(): void {
    const { count, slots, classSlots } = this;
    for (let i = 0; i < count; i++) slots[i] = classSlots[slots[i]];
  }

  private takeSecondSlot(): void {
    const { count, slots, weights, amounts } = this;
    for (let i = 0; i < count; i++) amounts[i] = slots[i] * weights[i];
  }

  private loadDeviations(values: Cells): void {
    const { sums, total, unit } = this;
    this.takeTargets(values);
    if (this.transform) this.transformTargets(this.transform);
    // Summing distances from one of the values, then from the mean, survives a huge offset.
    const first = this.amounts[0];
    this.sumDistances(first);
    const low = sums[0];
    const high = sums[1];
    const weight = sums[2];
    const mean = first + sums[3] / weight;
    const centre = (this.centre = this.rootMean ?? mean);
    const perUnit = 1 / unit;
    this.sumDeviations(mean, centre, perUnit);
    const drift = sums[0];
    const squares = sums[1];
    this.slotCount = 2;
    total[0] = (sums[2] - sums[3]) / 2;
    total[1] = (sums[2] + sums[3]) / 2;
    total[2] = weight;
    this.pure = low === high;
    this.mean = mean + (drift / weight) * unit;
    this.variance = Math.max(0, (squares - (drift * drift) / weight) / weight) * unit * unit;
    const shift = (mean - centre) * perUnit;
    this.sumOfSquares = squares + weight * (shift * shift);
    this.lowestDeviation = (low - centre) * perUnit;
    this.highestDeviation = (high - centre) * perUnit;
  }

  /** Copies the targets to `amounts`. */
  private takeTargets(values: Cells): void {
    const { nodeData, rows, start, count, amounts } = this;
    if (nodeData && count > FEW_ROWS) amounts.set(values.subarray(start, start + count));
    else for (let i = 0; i < count; i++) amounts[i] = values[nodeData ? start + i : rows[start + i]];
  }

  private transformTargets(transform: (target: number) => number): void {
    const { count, amounts } = this;
    for (let i = 0; i < count; i++) amounts[i] = transform(amounts[i]);
  }

  /** Leaves in `sums` the lowest and highest of `amounts`, their weight and their distance from `first`. */
  private sumDistances(first: number): void {
    const { count, weights, amounts, sums } = this;
    sums[0] = sums[1] = first;
    for (let i = 0, weight = 0, sum = 0; i < count; i++) {
      const value = amounts[i];
      if (value < sums[0]) sums[0] = value;
      if (value > sums[1]) sums[1] = value;
      sums[2] = weight += weights[i];
      sums[3] = sum += weights[i] * (value - first);
    }
  }

  /** Turns `amounts` into deviations. `sums` gets the distances from the mean, their squares, and the amounts with and without sign. */
  private sumDeviations(mean: number, centre: number, perUnit: number): void {
    const { count, slots, weights, amounts, sums } = this;
    for (let i = 0, drift = 0, squares = 0, signed = 0, absolute = 0; i < count; i++) {
      const weight = weights[i];
      const fromMean = (amounts[i] - mean) * perUnit;
      const amount = (amounts[i] = weight * (amounts[i] - centre) * perUnit);
      slots[i] = +(amount > 0);
      sums[0] = drift += weight * fromMean;
      sums[1] = squares += weight * fromMean * fromMean;
      sums[2] = signed += amount;
      sums[3] = absolute += Math.abs(amount);
    }
  }
}

/** Whether tally lines hold whole counts. Those are exact, where sums of floats gather rounding. */
export function isCounted({ weights }: TrainingSet, criterion: Criterion): boolean {
  return criterion.sums === "classes" && !weights;
}

/** The longest that a tally line of this set can be. */
export function tallyLengthOf({ outcome }: TrainingSet): number {
  return Math.max(classCountOf(outcome), 2) + 2;
}

/** `addTo` for hot loops, which hold a row's figures in locals. Unless it `countsRows`, call `complete` afterwards. */
export function addRow(
  lines: Float64Array,
  offset: number,
  slotCount: number,
  slot: number,
  slotAmount: number,
  countsRows: boolean,
  weight: number,
): void {
  lines[(offset + slot) | 0] += slotAmount;
  lines[(offset + slotCount) | 0] += weight;
  if (countsRows) lines[(offset + slotCount + 1) | 0]++;
}
