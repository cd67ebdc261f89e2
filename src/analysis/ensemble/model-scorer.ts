import type { Value } from "../../model/condition";
import type { Ensemble } from "../../model/ensemble";
import type { ScoringOptions } from "../../model/saved/reading";
import { InputError } from "../../protocol/errors";
import type { ReadNote } from "../../protocol/remedy";
import { findColumns } from "../../table/csv/find-columns";
import type { Source } from "../../table/source";
import { wordPairs } from "../../wording/ensemble";
import { countOf } from "../../wording/format";
import { headingsFor, NO_LEAF, treeScorer, unseenWayOf, type TableScorer } from "../predict/scorer";
import { answerAt, type Answer } from "./answer";
import { checkTransformed, encoderOf, hasColumnsByName, inputFor, usedFeatures, withColumnNames } from "./features";
import { memberTree } from "./member-tree";
import { Predictor } from "./predictor";

export async function columnNamesIn(source: Source, options: ScoringOptions): Promise<string[]> {
  return (await findColumns(source, { columns: [] }, "", options)).file.names;
}

/**
 * Readies a model to score a file. One without column names takes the file's columns in order, as its library would,
 * but only if there are exactly as many.
 */
export async function scorerFor(model: Ensemble, source: Source, options: ScoringOptions): Promise<TableScorer> {
  const { features, hasNames } = model;
  checkTransformed(model, options);
  if (options.features) return modelScorer(withColumnNames(model, options.features));
  const names = hasNames ? undefined : await columnNamesIn(source, options);
  if (!names || hasColumnsByName(model, names)) return modelScorer(model);
  if (names.length !== features.length) {
    const counts = `It takes ${countOf(features.length, "column")}, and the file has ${names.length}.`;
    throw new InputError(`The model has no column names. ${counts} Say which it takes, in order.`, {
      remedy: { features: null },
    });
  }
  const pairs = wordPairs(
    features.map(({ name }) => name),
    names,
    4,
  );
  const message = `The model has no column names, so it took the file's by position: ${pairs.join(", ")}.`;
  const notes: ReadNote[] = [{ kind: "by-position", message }];
  return { ...modelScorer(withColumnNames(model, names)), notes };
}

export function modelScorer(model: Ensemble): TableScorer {
  if (model.kind === "tree") return treeScorer(memberTree(model, 0));
  const used = usedFeatures(model.members);
  const inputs = used.map((at) => inputFor(model.features[at]));
  const encoders = used.map((at) => encoderOf(model.features[at], model));
  const categories = inputs.flatMap(({ levels }, input) =>
    levels.length > 0 ? { input, known: new Set<Value>(levels) } : [],
  );
  const predictor = new Predictor(model, used);
  return {
    model,
    reading: { columns: inputs },
    inputs,
    target: "",
    added: headingsFor(model.classes),
    router(values, onCategory) {
      for (const { input, known } of categories)
        if (values[input] !== null) onCategory?.(input, !known.has(values[input]));
      return NO_LEAF;
    },
    score(rows) {
      const answers: Answer[] = [];
      for (let start = 0; start < rows.length; start += predictor.blockRows) {
        const block = rows.slice(start, start + predictor.blockRows);
        block.forEach((values, row) =>
          values.forEach((value, input) => predictor.set(row, input, encoders[input](value))),
        );
        const sums = predictor.sumsOf(block.length);
        block.forEach((_, row) => answers.push(answerAt(model, sums, row)));
      }
      return (row) => [answers[row].prediction, ...answers[row].probabilities].map(String);
    },
    unseenWay: unseenWayOf({ imported: true }),
    notes: [],
  };
}
