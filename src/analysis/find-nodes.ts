import type { Tree, TreeNode, TreeSummary } from "../model/tree";
import { wordCaptions, wordSize, wordVerdict } from "../wording/node";
import { searchKey } from "../wording/search-key";
import { wordSplit } from "../wording/tree";

/** Finds splits by their column or categories, leaves by their class, and either by any other text on its card. */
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
  // Wording every node is slow, and only a figure or a phrase can match more than a name does.
  const isPhrase = !isWhole && /[\d\s≤<=?]/.test(key);
  const phrase = asOnCard(key);
  const isOnCard = (node: TreeNode): boolean => {
    const title = node.split ? wordSplit(node.split, tree) : wordVerdict(node, tree);
    return [title, wordSize(node), ...wordCaptions(node, tree).slice(0, 1)].some((line) =>
      asOnCard(searchKey(line)).includes(phrase),
    );
  };
  return tree.nodes.flatMap((node, id) => (isHit(node) || (isPhrase && isOnCard(node)) ? [id] : []));
}

/** Without the differences between how a figure is typed and how it is drawn. */
function asOnCard(text: string): string {
  return text.replace(/\s*(<=|≤)\s*/g, "≤").replace(/(?<=\d),(?=\d{3})/g, "");
}

function namesInUse({ columns, classes = [] }: TreeSummary): string[] {
  const used = columns.filter(({ importance }) => importance > 0);
  return [...used.map(({ name }) => name), ...classes];
}
