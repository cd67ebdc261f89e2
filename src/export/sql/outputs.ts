import { answerOf } from "../../wording/answer";
import { predictionName } from "../../wording/tree";
import { classShares, type Tree } from "../../model/tree";
import { idMaker, inComment } from "../inputs";

/** Each output repeats the whole CASE, so past this many arms in all, the less needed ones are left out. */
const MOST_ARMS = 20_000;
/** Leaves room for the table's own columns under every database's limit. */
const MOST_OUTPUTS = 102;

/** A column that the query adds. */
export interface AddedColumn {
  /** Needs no quotes in any dialect. */
  name: string;
  meaning: string;
  valueAt(leaf: number): string | number;
  isLeaf?: boolean;
}

/** The sets of columns that the query could add, largest first. The last is the prediction alone. */
export function outputChoices(tree: Tree, mostArms: number = MOST_ARMS): AddedColumn[][] {
  const { nodes, classes = [], leaves } = tree;
  const idOf = idMaker();
  const prediction: AddedColumn = {
    name: "prediction",
    meaning:
      classes.length > 0
        ? "the leaf's class"
        : `the leaf's ${predictionName(tree).replace("typical", "typical value")}`,
    valueAt: (leaf) => answerOf(nodes[leaf], tree),
  };
  const probabilities = classes.map((label, position): AddedColumn => ({
    name: idOf(`probability ${label.replace(/^-(?=\d)/, "minus ")}`),
    meaning: `the leaf's share of ${inComment(label)}`,
    valueAt: (leaf) => classShares(nodes[leaf])[position],
  }));
  const leaf: AddedColumn = { name: "leaf", meaning: "the leaf's number", valueAt: (id) => id, isLeaf: true };
  const fuller = [...(classes.length > 0 ? [[prediction, ...probabilities, leaf]] : []), [prediction, leaf]];
  return [...fuller.filter(({ length }) => length <= MOST_OUTPUTS && length * leaves <= mostArms), [prediction]];
}

/** The header's lines about the added columns. */
export function wordOutputs(outputs: AddedColumn[], { classes = [] }: Tree): string[] {
  const isCut = outputs.length < classes.length + 2;
  return [
    "It adds these columns:",
    ...outputs.map(({ name, meaning }) => `  ${name}: ${meaning}`),
    ...(isCut ? ["More would make the query too large. The Python and TypeScript exports leave nothing out."] : []),
  ];
}
