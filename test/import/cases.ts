import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { expect } from "vitest";
import { memberTree } from "../../src/analysis/ensemble/member-tree";
import { predictFile } from "../../src/analysis/predict/predict-file";
import { readModelFile } from "../../src/engine/files/model-file";
import { importModel } from "../../src/import/import-model";
import { weightedGainAt } from "../../src/model/ensemble";

/** Written by the scripts in test/import/peers. Beside each model are rows, and what its library said of them. */
export const MODELS = "test/fixtures/models";

export const casesIn = (folder) =>
  readdirSync(folder).flatMap((name) => (name.endsWith(".expected") ? name.slice(0, -".expected".length) : []));

export const modelAt = async (name, folder = MODELS) => (await readModelFile(join(folder, name))).model;

export const imported = (bytes) => importModel({ size: bytes.length, read: async () => bytes }, "m");

export async function predicted(model, content, options = {}) {
  const { csv, summary } = await predictFile(model, new Blob([content]), options);
  const text = (await Array.fromAsync(csv)).join("");
  return { rows: Papa.parse(text, { header: true, skipEmptyLines: true }).data, notes: summary().notes };
}

/** Compares every prediction and probability with the library's, and any figures that it gave. */
export async function expectLibraryAnswers(name, folder = MODELS) {
  const model = await modelAt(name, folder);
  const expected = JSON.parse(readFileSync(join(folder, `${name}.expected`), "utf8"));
  const { rows } = await predicted(model, readFileSync(join(folder, `${name}.csv`)));
  // What is left is the last digit of a logarithm or power. A row in another leaf is off by far more.
  const tolerance = model.addsInFloat32 ? 1e-6 : 1e-12;
  const isNear = (ours, theirs) => Math.abs(Number(ours) - theirs) <= tolerance * Math.max(1, Math.abs(theirs));
  expect(rows).toHaveLength(expected.predictions.length);
  const wrong = rows.flatMap((row, at) => {
    const [theirs, shares] = [expected.predictions[at], expected.probabilities?.[at] ?? []];
    const isRight = model.classes ? row.prediction === String(theirs) : isNear(row.prediction, theirs);
    const areRight = shares.every((share, label) => isNear(row[`probability ${model.classes[label]}`], share));
    return isRight && areRight ? [] : [{ row, theirs, shares }];
  });
  expect(wrong.slice(0, 2)).toEqual([]);

  if (expected.root) expect(memberTree(model, 0).tree.nodes[0]).toMatchObject(expected.root);
  if (!expected.importances) return;
  const gains = model.features.map(() => 0);
  for (const member of model.members.filter(({ isRepeat }) => !isRepeat))
    member.feature.forEach((feature, node) => feature >= 0 && (gains[feature] += weightedGainAt(member, node)));
  const total = gains.reduce((sum, gain) => sum + gain);
  expect(gains.map((gain) => gain / total)).toEqual(expected.importances.map((share) => expect.closeTo(share, 5)));
}
