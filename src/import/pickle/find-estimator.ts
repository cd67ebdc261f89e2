import type { Ensemble } from "../../model/ensemble";
import { importPickledLightgbm } from "../libraries/lightgbm";
import { importScikitLearn, isTreeEstimator } from "../libraries/scikit-learn";
import { importPickledXgboost } from "../libraries/xgboost";
import { checkLimit, LIMITS, quote, unsupported } from "../refusals";
import { listOf, PyObject, type PyValue } from "./values";

const WHAT_OPENS = "It opens decision trees, random forests, extra trees and boosted trees.";

function importerOf(object: PyObject): ((object: PyObject) => Ensemble) | undefined {
  const { library, name, args } = object;
  if (!args) return undefined;
  if (library === "sklearn") return isTreeEstimator(object) ? importScikitLearn : undefined;
  if (library === "xgboost" && /^(Booster$|XGB)/.test(name)) return importPickledXgboost;
  return library === "lightgbm" && /^(Booster$|LGBM)/.test(name) ? importPickledLightgbm : undefined;
}

function isPipeline({ library, name }: PyObject): boolean {
  return name === "Pipeline" && (library === "sklearn" || library === "imblearn");
}

function isSearch({ library, name }: PyObject): boolean {
  return library === "sklearn" && name.endsWith("SearchCV");
}

/** Finds the trees in a pickle, inside any pipelines and searches, or in a dictionary or list that holds one model. */
export function importPickled(root: PyValue): Ensemble {
  const steps: string[] = [];
  let value = root instanceof Map || Array.isArray(root) ? onlyModelIn([...root.values()], steps) : root;
  for (let depth = 0; value instanceof PyObject && (isPipeline(value) || isSearch(value)); depth++) {
    checkLimit(depth, LIMITS.nesting, "levels of nesting");
    if (isSearch(value)) {
      if (!value.get("best_estimator_")) throw unsupported("a search that kept no model", "Fit it with refit=True.");
      value = value.object("best_estimator_");
      continue;
    }
    const all = listOf(value.get("steps"), "steps").map((step) => listOf(step, "step")[1]);
    value = all.pop() ?? null;
    // A sampler of imbalanced-learn acts only while fitting.
    for (const step of all)
      if (step instanceof PyObject && !/^imblearn\..*(sampling|combine)/.test(step.module))
        steps.push(quote(step.name));
  }
  const importer = value instanceof PyObject && importerOf(value);
  if (!importer)
    throw unsupported(
      value instanceof PyObject ? `${quote(value.library)}'s ${quote(value.name)}` : "a pickle with no model in it",
      WHAT_OPENS,
    );
  const model = importer(value as PyObject);
  return { ...model, steps: [...steps, ...model.steps] };
}

/** An estimator that is kept beside the model, such as a scaler, is taken to come before it. */
function onlyModelIn(items: PyValue[], steps: string[]): PyValue {
  const objects = items.filter((item) => item instanceof PyObject);
  const models = objects.filter((item) => importerOf(item) || isPipeline(item) || isSearch(item));
  if (models.length > 1) throw unsupported("several models", "Save each in a file of its own.");
  for (const item of objects) if (item.library === "sklearn" && item !== models[0]) steps.push(quote(item.name));
  return models[0] ?? null;
}
