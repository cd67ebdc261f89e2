import * as v from "valibot";
import { FORMAT, savedTreeSchema, VERSION, type SavedTree } from "../../model/saved/saved-tree";
import { nodeSchema } from "../../model/tree";
import { withAutomaticChoices } from "../../model/recipe-change";

/** Other notes may quote cells, and a tree file holds no data. */
const NOTES_WITHOUT_CELLS = new Set([
  "identifier",
  "noise",
  "left-out",
  "leak",
  "missing-target",
  "weightless",
  "leaf-size",
  "not-validated",
  "no-better",
  "better-odds",
  "steering",
  "lookahead",
]);
const SPREAD_OBJECTS = new Set(["", "data", "recipe", "reading", "tree"]);

/** The text of a tree file: the same for the same tree, with a setting, a column or a node on each line. */
export function writeSavedTree({ data, recipe: asked, reading, tree }: SavedTree): string {
  const recipe = withAutomaticChoices(asked, tree);
  const notes = tree.notes.filter(({ kind }) => NOTES_WITHOUT_CELLS.has(kind));
  const file = { format: FORMAT, version: VERSION, data, recipe, reading, tree: { ...tree, notes, nodes: [] } };
  const ordered = v.parse(savedTreeSchema, file);
  ordered.tree.nodes = tree.nodes;
  return `${spread(ordered, "", "")}\n`;
}

function spread(value: unknown, key: string, indent: string): string {
  const inner = `${indent}  `;
  // Each node is checked as it is written, so that a large tree is not held twice.
  const line = (item: unknown): string => inner + JSON.stringify(key === "nodes" ? v.parse(nodeSchema, item) : item);
  if (Array.isArray(value) && typeof value[0] === "object") return `[\n${value.map(line).join(",\n")}\n${indent}]`;
  if (!SPREAD_OBJECTS.has(key)) return JSON.stringify(value);
  const lines = Object.entries(value as object)
    .filter(([, field]) => field !== undefined)
    .map(([name, field]) => `${inner}"${name}": ${spread(field, name, inner)}`);
  return `{\n${lines.join(",\n")}\n${indent}}`;
}
