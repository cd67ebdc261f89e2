import { inputsOf, type Input, type PortableTree } from "../../model/saved/portable-tree";
import { isSameUnit, largestFraction, unitOf } from "../../model/saved/units";
import { parsersOf } from "../../table/columns/cells/cell-reader";
import { formatValue } from "../../wording/format";
import { answerOf } from "../../wording/answer";
import { classShares } from "../../model/tree";
import { chooseReaders } from "../../table/schema/choose-readers";
import type { ReadNote } from "../../protocol/remedy";
import { routerOf } from "./router";

export interface RowPrediction {
  /** The leaf's index in `nodes`. `pathTo` gives the way there. */
  leaf: number;
  prediction: string | number;
  /** In the order of the tree's classes; empty for regression. */
  probabilities: number[];
  /** Each is about one column: a value that is unreadable, ambiguous or unseen. */
  notes: ReadNote[];
}

/** Scores one row of typed-in values, which are read like cells. A column that is not given is missing. */
export function predictRow(portable: PortableTree, typed: { column: string; text: string }[]): RowPrediction {
  const { tree, reading } = portable;
  const inputs = inputsOf(portable);
  const texts = new Map(typed.map(({ column, text }) => [column, text]));
  const cells = inputs.map(({ name }) => texts.get(name) ?? "");
  const notes: ReadNote[] = [];
  const sample = { rows: [cells], delimiter: reading.delimiter ?? ",", isOtherLocale: false };
  const values = chooseReaders(inputs, sample, { force: true }, notes).map((read, index) => {
    const value = read(cells[index]);
    const { name: column, type } = inputs[index];
    if (value === undefined)
      notes.push({ kind: "stray", column, message: `This is not a ${type}, so "${column}" counts as missing.` });
    const doubt = typeof value === "number" && unitDoubt(inputs[index], cells[index], value);
    if (doubt) notes.push({ kind: "other-unit", column, message: doubt });
    return value ?? null;
  });
  const unseen = new Set<string>();
  const leaf = routerOf(tree, inputs)(values, (input, isUnseen) => isUnseen && unseen.add(inputs[input].name));
  for (const column of unseen) {
    const message = `A split on "${column}" never met this category, so the row follows its ${tree.imported ? "default" : "largest"} branch.`;
    notes.push({ kind: "unseen", column, message });
  }
  const node = tree.nodes[leaf];
  return { leaf, prediction: answerOf(node, tree), probabilities: classShares(node), notes };
}

/** A field shows its unit, so a typed number is taken as written. This says so where a file would be refused. */
function unitDoubt(input: Input, text: string, value: number): string | undefined {
  const fitted = unitOf(input);
  const [typed] = parsersOf(input).flatMap((parser) =>
    parser.parse(text) === value ? [...parser.hints.units.keys()] : [],
  );
  const mayBeFraction = fitted === "%" && value !== 0 && Math.abs(value) <= largestFraction(input);
  const isOther =
    typed === undefined ? mayBeFraction : fitted === undefined ? typed === "%" : !isSameUnit(typed, fitted);
  if (!isOther || input.mixedUnits) return undefined;
  const unit = fitted === undefined ? "had no percent signs" : `was in ${fitted}`;
  return `"${input.name}" ${unit} when the tree was fitted, so this counts as ${formatValue(value, input.format)}.`;
}
