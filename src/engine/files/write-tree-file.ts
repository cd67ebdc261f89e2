import * as v from "valibot";
import { FORMAT, savedTreeSchema, VERSION, type SavedTree } from "../../model/saved/saved-tree";
import { nodeSchema } from "../../model/tree";
import { inPieces, prefixed } from "../../runtime/text-pieces";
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
  "trimmed",
  "not-validated",
  "no-better",
  "better-odds",
  "steering",
  "lookahead",
]);
const SPREAD_OBJECTS = new Set(["", "data", "recipe", "reading", "tree"]);

/** The text of a tree file: the same for the same tree, with a setting, a column or a node on each line. */
export function savedTreePieces({ data, recipe: asked, reading, tree }: SavedTree): Iterable<string> {
  const recipe = withAutomaticChoices(asked, tree);
  const notes = tree.notes.filter(({ kind }) => NOTES_WITHOUT_CELLS.has(kind));
  const file = { format: FORMAT, version: VERSION, data, recipe, reading, tree: { ...tree, notes, nodes: [] } };
  const ordered = v.parse(savedTreeSchema, file);
  ordered.tree.nodes = tree.nodes;
  return inPieces(spread(ordered, "", ""));
}

function* spread(value: unknown, key: string, indent: string): Generator<string> {
  const inner = `${indent}  `;
  if (Array.isArray(value) && typeof value[0] === "object") {
    // Each node is checked as it is written, so that a large tree is not held twice.
    for (const [index, item] of value.entries())
      yield `${index === 0 ? "[" : ","}\n${inner}${JSON.stringify(key === "nodes" ? v.parse(nodeSchema, item) : item)}`;
    return yield `\n${indent}]`;
  }
  if (!SPREAD_OBJECTS.has(key)) return yield JSON.stringify(value);
  const fields = Object.entries(value as object).filter(([, field]) => field !== undefined);
  for (const [index, [name, field]] of fields.entries())
    yield* prefixed(`${index === 0 ? "{" : ","}\n${inner}"${name}": `, spread(field, name, inner));
  yield indent === "" ? "\n}\n" : `\n${indent}}`;
}
