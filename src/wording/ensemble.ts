import type { Ensemble } from "../model/ensemble";
import type { Imported } from "../model/imported";
import type { Note } from "../model/note";
import type { TreeSummary } from "../model/tree";
import { formatCount, formatFigure, formatShare } from "./format";

/** What a model's trees add up to, such as "log odds of yes". */
export function wordScale({ link, classes, divisor, kind, base }: Ensemble, output: number): string {
  const name = classes?.[base.length > 1 ? output : 1];
  const of = name === undefined ? "" : ` of ${/^[\d.-]+$/.test(name) ? `class ${name}` : name}`;
  if (kind !== "boosted") return classes ? `probability${of}` : "prediction";
  if (divisor !== 1) return `score${of}`;
  if (link === "logistic") return `log odds${of}`;
  return link === "identity" ? "prediction" : link === "exp" ? "log of the prediction" : `score${of}`;
}

/** With its sign. */
export function wordAdded(amount: number): string {
  return (amount > 0 ? "+" : "") + formatFigure(amount, 3);
}

export function wordSteps(steps: string[]): string {
  const named = steps.length > 4 ? [...steps.slice(0, 3), "more"] : steps;
  return `Steps come before the model (${named.join(", ")}), so its splits are on the transformed columns, and predicting needs those.`;
}

export function wordModelNotes({ steps, notes, features }: Ensemble): Note[] {
  const coded = features.filter(({ isCoded }) => isCoded).map(({ name }) => name);
  const which = coded.length > 3 ? `${coded[0]} and ${coded.length - 1} more` : coded.join(", ");
  const codes = `The file has codes for the categories of ${which}, not their names, so a table must have those codes.`;
  return [
    ...(steps.length > 0 ? [{ kind: "transformed", message: wordSteps(steps) }] : []),
    ...[...notes, ...(coded.length > 0 ? [codes] : [])].map((message) => ({ kind: "model", message })),
  ];
}

/** Which column each feature is taken for, such as "x0 is age". */
export function wordPairs(features: string[], names: string[], limit: number): string[] {
  const pairs = features.slice(0, limit).map((name, at) => `${name} is ${names[at]}`);
  return features.length > limit ? [...pairs, "and so on"] : pairs;
}

export function wordEnsembleExport(count: number): string {
  const trees = count === 1 ? "adds its tree to a starting score" : `has ${formatCount(count)} trees`;
  return `SQL and code cover single trees, and this model ${trees}.`;
}

/** How faithful a summary is, on rows that it was not fitted to if there were enough. */
export function wordFidelity({ task, validation, trainingScore }: TreeSummary, table: string): string {
  const rows = validation ? `held-out rows of ${table}` : `the rows of ${table}, which are too few to hold any out`;
  const score = validation?.score ?? trainingScore;
  if (task === "regression")
    return `This tree explains ${formatShare(Math.max(0, score))} of the variance in the model's predictions, on ${rows}.`;
  const baseline = validation ? ` Always guessing one class would agree on ${formatShare(validation.baseline)}.` : "";
  return `This tree agrees with the model on ${formatShare(score)} of ${rows}.${baseline}`;
}

/** Such as "XGBoost boosted trees, tree 3 of 0–99". Libraries number their trees from 0. */
export function wordMember({ title, index, count }: Imported): string {
  return count === 1 ? title : `${title}, tree ${index} of 0–${count - 1}`;
}
