import type { Tree, TreeNode, TreeSummary } from "../model/tree";
import { searchKey } from "../wording/search-key";

/** Finds splits by their column or categories, and leaves by their class. */
export function findNodes(tree: Tree, text: string): number[] {
  const key = searchKey(text);
  if (key === "") return [];
  // Otherwise a column called y could not be told from every name with a y in it.
  const isWhole = namesInUse(tree).some((name) => searchKey(name) === key);
  const verdicts = new Map<string, boolean>();
  const matches = (name: string): boolean => {
    if (!verdicts.has(name)) verdicts.set(name, isWhole ? searchKey(name) === key : searchKey(name).includes(key));
    return verdicts.get(name)!;
  };
  const isHit = ({ split, prediction }: TreeNode): boolean => {
    if (!split) return typeof prediction === "string" && matches(prediction);
    return matches(split.column) || (!isWhole && (split.groups ?? []).some((levels) => levels.some(matches)));
  };
  return tree.nodes.flatMap((node, id) => (isHit(node) ? [id] : []));
}

function namesInUse({ columns, classes = [] }: TreeSummary): string[] {
  const used = columns.filter(({ importance }) => importance > 0);
  return [...used.map(({ name }) => name), ...classes];
}
