import Papa from "papaparse";
import { predictFile } from "../../../src/engine/files/predict-to-file";
import { parseSavedTree } from "../../../src/engine/files/parse-tree-file";
import { writeSavedTree } from "../../support/tree-text";
import { engineFor } from "../fit-text";

export const DATA = { path: "data.csv", sha256: "0".repeat(64) };

/** A tree, unpruned unless the recipe says otherwise, as it comes back from its file. */
export async function fitSaved(content, choices) {
  const recipe = { prune: "none", ...choices };
  const { engine } = await engineFor(content, recipe.read);
  const { tree, reading } = await engine.fitModel(recipe);
  return parseSavedTree(writeSavedTree({ data: DATA, recipe, reading, tree }), "test");
}

export async function predictText(portable, content, options = {}) {
  const { csv, summary } = await predictFile(portable, new Blob([content]), options);
  let text = "";
  for await (const piece of csv) text += piece;
  const [header, ...rows] = Papa.parse<string[]>(text.slice(0, -1), { delimiter: ",", newline: "\n" }).data;
  const column = (name) => rows.map((row) => row[header.indexOf(name)]);
  return { text, header, rows, column, predictions: column("prediction"), notes: summary().notes };
}
