import { countOf, formatValue } from "../../wording/format";
import { InputError } from "../../protocol/errors";
import type { Note } from "../../model/note";
import { usedColumns } from "../../model/saved/portable-tree";
import { listLevels } from "../../wording/tree";
import { MISSING_CODE, type Column, type Table } from "../../table/table";
import { routeRows, type Routing } from "../../tree/route";
import type { Steps } from "../../runtime/steps";
import type { TargetValues } from "../../tree/training-set";
import type { Fit } from "../fit/fit";
import { perExposure, trainingRows, weightsFrom } from "../fit/training-rows";
import { emptyColumnNotes, unseenCategoryNotes } from "./checks";

/** A second file's rows, sent down a tree. */
export interface TestSet {
  routing: Routing;
  /** Its classes are the tree's and then, if the file has any others, one that stands for them all. */
  outcome: TargetValues;
  /** The weight column times the exposure. Balancing classes is not part of them. */
  weights?: Float64Array;
  /** Set when the file repeats rows that the tree was fitted to. */
  warning?: string;
  notes: Note[];
}

const UNSEEN_CLASS = "(unseen)";

export function* routeTestSet(table: Table, { plan, tree }: Fit, weightName?: string): Steps<TestSet> {
  const named = (name?: string): Column | undefined => table.columns.find((column) => column.name === name);
  const target = named(tree.target)!;
  if (target.missing === table.rows)
    throw new InputError(`No row has a value of "${target.name}". Choose a file that has the true answers.`);
  const inUse = new Set([...usedColumns(tree), tree.target, weightName, tree.exposure]);
  const notes: Note[] = table.notes.filter(({ column }) => column === undefined || inUse.has(column));

  const weightColumn = named(weightName);
  if (weightName !== undefined && !weightColumn)
    notes.push({ kind: "unweighted", message: `The test set has no "${weightName}", so its rows count equally.` });
  const columnWeights = weightColumn && weightsFrom(table, weightColumn, target);
  const exposure = named(tree.exposure);
  const read = outcomeLike(target, tree.classes, notes);
  const { outcome, weights } =
    exposure && read.task === "regression"
      ? perExposure(read.values, weightsFrom(table, exposure, target, "exposure"), columnWeights)
      : { outcome: read, weights: columnWeights };
  const rows = trainingRows(table, target, weights, notes, exposure ? "exposure" : "weight");
  const routing = yield* routeRows(tree.nodes, table.columns, rows);
  const inputs = table.columns.filter((column) => inUse.has(column.name) && column !== target);
  notes.push(...emptyColumnNotes(inputs, table.rows), ...(yield* unseenCategoryNotes(inputs, plan.table)));
  return { routing, outcome, weights, notes };
}

function outcomeLike(target: Column, classes: string[] | undefined, notes: Note[]): TargetValues {
  if (!classes && target.type !== "category") return { task: "regression", values: target.values };
  const known = new Map(classes!.map((name, label) => [name, label]));
  const unseen = new Set<string>();
  let unseenRows = 0;
  const cells = target.type === "category" ? target.codes : target.values;
  const labels = new Int32Array(cells.length).fill(MISSING_CODE);
  const names = new Map<number, string>();
  for (let row = 0; row < cells.length; row++) {
    const cell = cells[row];
    if (target.type === "category" ? cell === MISSING_CODE : Number.isNaN(cell)) continue;
    if (!names.has(cell))
      names.set(cell, target.type === "category" ? target.levels[cell] : formatValue(cell, target.format));
    labels[row] = known.get(names.get(cell)!) ?? known.size;
    if (labels[row] < known.size) continue;
    unseen.add(names.get(cell)!);
    unseenRows++;
  }
  if (unseenRows === 0) return { task: "classification", classes: classes!, labels };
  const message = `${countOf(unseenRows, "test row has", "test rows have")} a class that the tree never met (${listLevels([...unseen], 3)}), and cannot be predicted right. If it is another spelling of a known class, correct it.`;
  notes.push({ kind: "unseen-class", column: target.name, message });
  return { task: "classification", classes: [...classes!, UNSEEN_CLASS], labels };
}
