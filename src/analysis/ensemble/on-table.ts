import { maxIndex, mean } from "d3-array";
import type { PortableTree } from "../../model/saved/portable-tree";
import { usedColumns } from "../../model/saved/portable-tree";
import type { Tree, TreeNode } from "../../model/tree";
import { InputError } from "../../protocol/errors";
import type { ScoreReport } from "../../protocol/score";
import { within, type Steps } from "../../runtime/steps";
import { MISSING_CODE, type Column, type Table } from "../../table/table";
import { wordFidelity } from "../../wording/ensemble";
import { fitTree } from "../fit/fit";
import { hasValue } from "../fit/target";
import { measureClasses } from "../score/class-metrics";
import { measureNumbers } from "../score/number-metrics";
import { answerAt, type Answer } from "./answer";
import { outcomesOf, type Attachment } from "./attach-table";
import { encoderOf, readingOf } from "./features";
import type { Predictor } from "./predictor";

/** The score and every size of summary need the same answers. */
const answered = new WeakMap<Table, Answer[]>();

/** The model's answer for every row of the table. */
function* predictTable({ model, table }: Attachment, predictor: Predictor): Steps<Answer[]> {
  if (answered.has(table)) return answered.get(table)!;
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const readers = predictor.inputs.map((at): ((row: number) => number) => {
    const feature = model.features[at];
    const column = columns.get(feature.name)!;
    if (column.type !== "category") return (row) => column.values[row];
    const numbers = column.levels.map(feature.isCoded ? Number : encoderOf(feature, model));
    return (row) => (column.codes[row] === MISSING_CODE ? NaN : numbers[column.codes[row]]);
  });
  const answers: Answer[] = [];
  for (let start = 0; start < table.rows; start += predictor.blockRows) {
    const count = Math.min(predictor.blockRows, table.rows - start);
    for (let row = 0; row < count; row++)
      readers.forEach((read, input) => predictor.set(row, input, read(start + row)));
    const sums = predictor.sumsOf(count);
    for (let row = 0; row < count; row++) answers.push(answerAt(model, sums, row));
    yield start / table.rows;
  }
  answered.set(table, answers);
  return answers;
}

/** Scores are taken leaf by leaf, so each answer stands as a leaf of its own. */
function asLeaf({ prediction, probabilities }: Answer): TreeNode {
  return { prediction, shares: probabilities, rows: 1, impurity: 0, parent: -1, children: [], depth: 0, leaves: 1 };
}

/** The baseline guesses the table's own mean or commonest class, since a model's file has none. */
export function* scoreModel(attachment: Attachment, predictor: Predictor): Steps<ScoreReport | null> {
  const outcomes = outcomesOf(attachment);
  if (!outcomes) return null;
  const answers = yield* predictTable(attachment, predictor);
  const rows = Int32Array.from(answers.keys()).filter((row) => hasValue(outcomes, row));
  const groups = Array.from(rows, (row, at) => ({ leaf: asLeaf(answers[row]), rows: rows.subarray(at, at + 1) }));
  if (outcomes.type !== "category") {
    const root = asLeaf({ prediction: mean(outcomes.values)!, probabilities: [] });
    return yield* measureNumbers([{ root, groups }], outcomes.values);
  }
  const { levels: classes, codes: labels } = outcomes;
  const shares = classes.map(() => 0);
  for (const row of rows) shares[labels[row]] += 1 / rows.length;
  const root = asLeaf({ prediction: classes[maxIndex(shares)], probabilities: shares });
  const event = attachment.model.classes!.length === 2 ? 1 : undefined;
  return yield* measureClasses([{ root, groups }], { task: "classification", classes, labels }, undefined, event);
}

/** A small tree of ours that is fitted to the model's predictions. Its validated score is how faithful it is. */
export function* summarise(attachment: Attachment, predictor: Predictor, maxLeaves: number): Steps<PortableTree> {
  const { model, table, name } = attachment;
  const features = predictor.inputs.map((at) => model.features[at]);
  const predictions = predictionColumn(attachment, yield* within(0, 0.5, predictTable(attachment, predictor)));
  const isClass = predictions.type === "category";
  const columns = table.columns.filter((column) => features.some((feature) => feature.name === column.name));
  const fit = fitTree(
    { ...table, notes: [], columns: [...columns, predictions] },
    {
      target: predictions.name,
      task: isClass ? "classification" : "regression",
      criterion: isClass ? "gini" : "variance",
      features: columns.map((column) => column.name),
      validate: "random",
      sizeBy: "loss",
      maxLeaves,
    },
  );
  const fitted = (yield* within(0.5, 1, fit)).tree;
  const tree: Tree = { ...fitted, notes: [{ kind: "summary", message: wordFidelity(fitted, name) }] };
  const asked = new Set(usedColumns(tree));
  return {
    tree,
    reading: { columns: features.filter((feature) => asked.has(feature.name)).map((feature) => readingOf(feature)) },
  };
}

/** The predicted classes or numbers. A model that gives every row one class may still differ in how sure it is. */
function predictionColumn({ model: { classes }, target }: Attachment, answers: Answer[]): Column {
  const name = `model's ${target ?? "prediction"}`;
  const distinct = [...new Set(answers.map(({ prediction }) => prediction))];
  if (classes && distinct.length > 1) {
    const levels = (distinct as string[]).sort();
    const codes = Int32Array.from(answers, ({ prediction }) => levels.indexOf(prediction as string));
    return { type: "category", name, levels, codes, missing: 0 };
  }
  const label = classes?.length === 2 ? 1 : classes?.indexOf(distinct[0] as string);
  const values = Float64Array.from(answers, (answer) =>
    classes ? answer.probabilities[label!] : (answer.prediction as number),
  );
  if (values.every((value) => value === values[0]))
    throw new InputError(
      "The model predicts the same for every row, so there is nothing to summarise. Attach another table.",
    );
  return { type: "number", name: classes ? `model's probability of ${classes[label!]}` : name, values, missing: 0 };
}
