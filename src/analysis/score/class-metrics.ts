import { mean, range, sum } from "d3-array";
import type { ClassReport, ClassScore } from "../../protocol/score";
import { classShares } from "../../model/tree";
import { indexOfLargest } from "../../tree/cut-condition";
import type { Steps } from "../../runtime/steps";
import { cheapestLabel } from "../../tree/labels";
import type { ClassValues } from "../../tree/training-set";
import { Auc, type ShareGroup } from "./auc";
import { gainsCurve, topTenthOf } from "./gains";
import type { LeafGroups } from "./report-parts";

/** A larger matrix cannot be read, so past this the smaller classes share a row and a column. */
const MATRIX_SIDE = 15;
const MOST_MISTAKES = 8;

interface Cell {
  actual: number;
  predicted: number;
  amount: number;
}

export function* measureClasses(
  parts: LeafGroups[],
  { classes: names, labels, costs }: ClassValues,
  weights?: Float64Array,
  event?: number,
): Steps<ClassReport> {
  const count = names.length;
  const [actual, predicted, right, guessed, inLeaf] = range(5).map(() => new Float64Array(count));
  const aucs = names.map(() => new Auc());
  const cells = new Map<number, Cell>();
  const eventGroups = parts.map((): ShareGroup[] => []);
  const costOf = (label: number): number => costs?.[label] ?? 1;
  let rowCount = 0;
  let guessCost = 0;
  for (const [part, { root, groups }] of parts.entries()) {
    const inPart = new Float64Array(count);
    const shareGroups = names.map((): ShareGroup[] => []);
    for (const { leaf, rows } of groups) {
      inLeaf.fill(0);
      for (let i = 0; i < rows.length; i++) inLeaf[labels[rows[i]]] += weights ? weights[rows[i]] : 1;
      const [shares, size] = [classShares(leaf), sum(inLeaf)];
      const answer = names.indexOf(leaf.prediction as string);
      if (event !== undefined)
        eventGroups[part].push({ share: shares[event], inside: inLeaf[event], outside: size - inLeaf[event] });
      rowCount += rows.length;
      predicted[answer] += size;
      right[answer] += inLeaf[answer];
      inLeaf.forEach((amount, label) => {
        if (shares[label] > 0)
          shareGroups[label].push({ share: shares[label], inside: amount, outside: size - amount });
        if (amount === 0) return;
        inPart[label] += amount;
        const cell = cells.get(label * count + answer) ?? { actual: label, predicted: answer, amount: 0 };
        cell.amount += amount;
        cells.set(label * count + answer, cell);
      });
      yield;
    }
    const [guess, size] = [indexOfLargest(classShares(root)), sum(inPart)];
    guessed[guess] += inPart[guess];
    const cheapest = cheapestLabel(classShares(root), costs);
    guessCost += sum(inPart, (amount, label) => (label === cheapest ? 0 : amount * costOf(label)));
    inPart.forEach((amount, label) => {
      actual[label] += amount;
      aucs[label].addTree(shareGroups[label], amount, size - amount);
    });
  }

  const classes = names
    .map((name, label): ClassScore => {
      const [precision, recall] = [predicted, actual].map((all) => ratio(right[label], all[label]));
      return { label, name, actual: actual[label], precision, recall, auc: aucs[label].value };
    })
    .filter(({ label }) => actual[label] > 0 || predicted[label] > 0)
    .sort((a, b) => b.actual - a.actual);
  const meanRecall = (hits: Float64Array): number => mean(hits, (amount, label) => ratio(amount, actual[label]))!;
  const curve = gainsCurve(eventGroups);
  const cost = sum(actual, (amount, label) => (amount - right[label]) * costOf(label));
  return {
    task: "classification",
    rows: rowCount,
    weighted: weights !== undefined,
    accuracy: { tree: sum(right) / sum(actual), baseline: sum(guessed) / sum(actual) },
    balancedAccuracy: { tree: meanRecall(right), baseline: meanRecall(guessed) },
    auc: mean(classes, ({ auc }) => auc),
    gains: curve && { event: names[event!], rate: actual[event!] / sum(actual), topTenth: topTenthOf(curve), curve },
    cost: costs && { tree: cost / sum(actual), baseline: guessCost / sum(actual) },
    classes,
    confusion: matrixOf(classes, cells.values()),
    mistakes: [...cells.values()]
      .filter((cell) => cell.actual !== cell.predicted)
      .sort((a, b) => b.amount - a.amount)
      .slice(0, MOST_MISTAKES)
      .map((cell) => ({ actual: names[cell.actual], predicted: names[cell.predicted], amount: cell.amount })),
  };
}

function ratio(part: number, whole: number): number | undefined {
  return whole > 0 ? part / whole : undefined;
}

function matrixOf(largestFirst: ClassScore[], cells: Iterable<Cell>): ClassReport["confusion"] {
  const side = Math.min(MATRIX_SIDE, largestFirst.length);
  const named = largestFirst.slice(0, largestFirst.length > side ? side - 1 : side).sort((a, b) => a.label - b.label);
  const places = new Map(named.map(({ label }, place) => [label, place]));
  const amounts = range(side).map(() => new Array<number>(side).fill(0));
  for (const { actual, predicted, amount } of cells)
    amounts[places.get(actual) ?? side - 1][places.get(predicted) ?? side - 1] += amount;
  return { names: named.map(({ name }) => name), amounts };
}
