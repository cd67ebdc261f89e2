import type { ColumnInfo, ValueFormat } from "../../model/column";
import type { Condition } from "../../model/condition";
import { DATE_ORDERS, DECIMAL_MARKS } from "../../model/read-options";
import { sizeOf, type Tree, type TreeNode } from "../../model/tree";
import { inputsOf, usedColumns, type PortableTree } from "../../model/saved/portable-tree";

/** What is wrong, as part of a sentence. */
type Fault = string | undefined;

/** A little more than the years 0 to 9999, which are all that a cell can hold. */
const LARGEST_MOMENT = 2.6e14;
const SPELLINGS: Record<string, readonly string[]> = { number: DECIMAL_MARKS, date: DATE_ORDERS, category: [] };

/** Checks what a schema cannot: that the parts of a tree agree with each other. */
export function findFault(portable: PortableTree): Fault {
  const { tree } = portable;
  return shapeFault(tree) ?? summaryFault(tree) ?? nodesFault(tree) ?? readingFault(portable);
}

/** Breadth-first order leaves each child one possible index, which rules out cycles and shared or stray nodes. */
function shapeFault({ nodes, nodeCount, leaves, depth }: Tree): Fault {
  if (nodes[0]?.parent !== -1 || nodes[0].depth !== 0) return "its first node is not a root";
  let next = 1;
  for (const [id, node] of nodes.entries()) {
    if (id >= next) return `node ${id} cannot be reached from the root`;
    let below = 0;
    for (const child of node.children) {
      if (child >= nodes.length) return `node ${id} leads to node ${child}, which does not exist`;
      if (child <= id) return `node ${id} leads back to node ${child}, a cycle`;
      if (child < next) return `node ${child} is a child twice`;
      if (child > next++) return `the children of node ${id} are out of order`;
      if (nodes[child].parent !== id || nodes[child].depth !== node.depth + 1)
        return `node ${child} has the wrong parent or depth`;
      below += nodes[child].leaves;
    }
    if (node.leaves !== (node.children.length > 0 ? below : 1)) return `node ${id} miscounts its leaves`;
  }
  const agrees = nodeCount === nodes.length && leaves === nodes[0].leaves && depth === nodes.at(-1)!.depth;
  return agrees ? undefined : "its counts of nodes, leaves and levels do not match its nodes";
}

function summaryFault({ task, criterion, criteria, classes, predictionRange, targetFormat, columns }: Tree): Fault {
  if (!criteria.some(({ name }) => name === criterion)) return "its criterion is not one of those that it lists";
  if ((task === "classification") !== Boolean(classes?.length) || classes?.length === 0)
    return `its classes do not suit ${task}`;
  if (classes && hasRepeats(classes)) return "it lists a class twice";
  if (!classes && !predictionRange?.every((mean) => isShowable(mean, targetFormat)))
    return "it has no usable range of predictions";
  if (hasRepeats(columns.map(({ name }) => name))) return "it lists a column twice";
  const odd = columns.find(({ type, format }) => (type === "date") !== (format?.calendar !== undefined));
  return odd && `the format of "${odd.name}" does not suit its type`;
}

function nodesFault(tree: Tree): Fault {
  const columns = new Map(tree.columns.map((column) => [column.name, column]));
  const classes = new Set<unknown>(tree.classes);
  for (const [id, node] of tree.nodes.entries()) {
    const fault =
      outcomeFault(node, classes, tree.targetFormat) ?? splitFault(node, columns) ?? rivalFault(node, columns);
    if (fault) return `node ${id} ${fault}`;
  }
  return undefined;
}

function outcomeFault(node: TreeNode, classes: Set<unknown>, format?: ValueFormat): Fault {
  const { rows, weight, classCounts, classWeights, prediction } = node;
  if (rows === 0 || sizeOf(node) === 0) return "has no rows";
  if (classes.size === 0) {
    if (classCounts || classWeights) return "counts classes in a regression tree";
    return typeof prediction === "number" && isShowable(prediction, format) ? undefined : "does not predict a mean";
  }
  if (!classes.has(prediction)) return "predicts something that is not a class";
  if (classCounts?.length !== classes.size) return "does not have one count for each class";
  if (total(classCounts) !== rows) return "has class counts that do not add up to its rows";
  if (weight === undefined && !classWeights) return undefined;
  const addsUp = classWeights?.length === classes.size && Math.abs(total(classWeights) / weight! - 1) < 1e-6;
  return addsUp ? undefined : "has class weights that do not add up to its weight";
}

function splitFault({ split, children }: TreeNode, columns: Map<string, ColumnInfo>): Fault {
  if (!split) return children.length > 0 ? "has children but no split" : undefined;
  const column = columns.get(split.column);
  if (!column) return `splits "${split.column}", which is not one of its columns`;
  if (children.length < 2 || children.length !== (split.groups?.length ?? 2))
    return "does not have one child for each branch";
  if (Math.max(split.missing, split.unseen ?? 0) >= children.length)
    return "sends missing or unseen values to a child that it does not have";
  return conditionFault(split, column);
}

function rivalFault({ forced, lookahead }: TreeNode, columns: Map<string, ColumnInfo>): Fault {
  const instead = (forced ?? lookahead)?.instead;
  if (!instead) return undefined;
  const column = columns.get(instead.column);
  return column ? conditionFault(instead, column) : "was steered away from a column that the tree does not have";
}

function conditionFault({ threshold, groups, missing, ordered }: Condition, { name, type, format }: ColumnInfo): Fault {
  if (type === "category" ? threshold !== undefined : groups)
    return `has a split that does not suit the ${type} column "${name}"`;
  if (ordered && (groups?.length !== 2 || groups.some(({ length }) => length === 0)))
    return "does not cut its order in two";
  if (threshold !== undefined) return isShowable(threshold, format) ? undefined : "has a threshold that is no date";
  if (groups) return hasRepeats(groups.flat()) ? "lists a category twice" : undefined;
  return missing === 0 ? undefined : "asks whether a value is missing, but sends missing values to its second child";
}

function readingFault(portable: PortableTree): Fault {
  const { tree, reading } = portable;
  const readings = new Map(reading.columns.map((column) => [column.name, column]));
  if (readings.size < reading.columns.length) return "it gives two readings of one column";
  const used = new Set(usedColumns(tree));
  for (const { name, type, format } of tree.columns.filter((column) => used.has(column.name))) {
    const read = readings.get(name);
    const suits =
      read?.type === type &&
      read.format?.calendar === format?.calendar &&
      (!read.spelling || SPELLINGS[type].includes(read.spelling)) &&
      (read.missingValues ?? []).every((value) => isShowable(value, format));
    if (!suits) return `it does not say how to read "${name}" as a ${type}`;
  }
  const odd = inputsOf(portable).find(({ levels, missing }) => hasRepeats([...levels, ...new Set(missing)]));
  return odd && `a category of "${odd.name}" also means missing`;
}

function isShowable(value: number, format?: ValueFormat): boolean {
  return !format?.calendar || Math.abs(value) <= LARGEST_MOMENT;
}

function hasRepeats(texts: string[]): boolean {
  return new Set(texts).size < texts.length;
}

function total(amounts: number[]): number {
  return amounts.reduce((sum, amount) => sum + amount, 0);
}
