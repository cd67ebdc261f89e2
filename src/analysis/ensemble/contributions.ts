import { sum } from "d3-array";
import type { Ensemble } from "../../model/ensemble";
import type { Contributions } from "../../protocol/ensemble";
import type { Field, TypedValue } from "../../protocol/what-if";
import { chooseReaders } from "../../table/schema/choose-readers";
import { wordScale } from "../../wording/ensemble";
import { MOST_SUGGESTIONS, withTypedSpellings } from "../inspect/what-if";
import { answerAt } from "./answer";
import { encoderOf, inputFor } from "./features";
import type { Predictor } from "./predictor";

/** A field for each of some columns, so that one row can be tried on every tree. */
export function fieldsFor({ features }: Ensemble, names: string[]): Field[] {
  const levelsOf = new Map(features.map(({ name, levels }) => [name, levels]));
  return names.map((name) => {
    const levels = levelsOf.get(name);
    return { name, type: levels ? "category" : "number", levels: levels?.slice(0, MOST_SUGGESTIONS) ?? [] };
  });
}

/** What each tree adds to the model's answer for one row of typed values. */
export function contributionsOf(model: Ensemble, predictor: Predictor, typed: TypedValue[]): Contributions {
  const { members, base, classes, kind, divisor } = model;
  const features = predictor.inputs.map((at) => model.features[at]);
  const texts = new Map(typed.map(({ column, text }) => [column, text]));
  const cells = features.map(({ name }) => texts.get(name) ?? "");
  const inputs = withTypedSpellings(features.map(inputFor), typed);
  chooseReaders(inputs, { rows: [cells], delimiter: ",", isOtherLocale: false }, { force: true }, []).forEach(
    (read, input) => predictor.set(0, input, encoderOf(features[input], model)(read(cells[input]) ?? null)),
  );
  const { prediction, probabilities } = answerAt(model, predictor.sumsOf(1), 0);
  const label = classes?.indexOf(prediction as string) ?? 0;
  const focus = base.length > 1 ? label : 0;
  const parts = members.flatMap(({ values, width, output }, tree) => {
    if (focus < output || focus >= output + width) return [];
    const value = values[predictor.leavesOf(tree, 1)[0] * width + focus - output];
    // A boosted tree's leaves show what it adds, and a forest's what it would predict alone.
    return { tree, adds: kind === "boosted" ? value : value / divisor };
  });
  const [start, scale] = [base[focus], wordScale(model, focus)];
  return {
    prediction,
    probability: probabilities[label],
    scale,
    start,
    parts,
    total: start + sum(parts, ({ adds }) => adds),
  };
}
