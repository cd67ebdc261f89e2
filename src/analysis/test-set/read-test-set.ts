import { InputError } from "../../protocol/errors";
import { ReadError } from "../../protocol/remedy";
import type { Job } from "../../runtime/job";
import type { ReadOptions } from "../../model/read-options";
import type { Recipe } from "../../model/recipe";
import type { ScoringOptions } from "../../model/saved/reading";
import { usedColumns } from "../../model/saved/portable-tree";
import { readTableLike, type TrainingSchema } from "../../table/schema/table-like";
import type { Source } from "../../table/source";
import type { Table } from "../../table/table";
import { runInSlices } from "../../runtime/steps";
import type { Fit } from "../fit/fit";
import { weightColumnOf } from "../segments/measure";
import { findOverlap } from "./overlap";
import { routeTestSet, type TestSet } from "./route-test-set";

export type { TestSet };

export interface TestFile {
  name: string;
  /** Changes with the file, its content and `overrides`. */
  key: string;
  /** How the user wants this file read. The training file's overrides do not apply to it. */
  overrides?: ScoringOptions;
  open(): Promise<{ source: Source; overrides: ReadOptions }>;
}

interface ReadFile {
  key: string;
  table: Table;
  warning?: string;
}

/** By training table, so that a refit reads the file again only if it needs another column. */
const lastRead = new WeakMap<Table, ReadFile>();
const lastRouted = new WeakMap<Fit, { key: string; test: TestSet }>();

/** Reads a second file with the types learned from the first, and sends its rows down the tree. */
export async function readTestSet(file: TestFile, fit: Fit, recipe: Recipe, job?: Job): Promise<TestSet> {
  const known = lastRouted.get(fit);
  if (known?.key === file.key) return known.test;
  try {
    const weight = weightColumnOf(fit, recipe)?.name;
    const { table, warning } = await readColumns(file, fit, recipe.read ?? {}, weight, job);
    const test = { ...(await runInSlices(routeTestSet(table, fit, weight), "Scoring", job)), warning };
    lastRouted.set(fit, { key: file.key, test });
    return test;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${file.name} cannot be the test set. ${error.message}`, error.details);
  }
}

async function readColumns(
  file: TestFile,
  { plan, tree }: Fit,
  read: ReadOptions,
  weight?: string,
  job?: Job,
): Promise<ReadFile> {
  const { target } = tree;
  const inputs = [...usedColumns(tree), ...(tree.exposure === undefined ? [] : [tree.exposure])];
  const wanted = [...inputs, target, ...(weight === undefined ? [] : [weight])];
  const known = lastRead.get(plan.table);
  const hasAll = wanted.every((name) => known?.table.columns.some((column) => column.name === name));
  if (known?.key === file.key && hasAll) return known;

  const opened = await file.open();
  const [source, overrides] = [opened.source, { ...file.overrides, ...opened.overrides }];
  const like = (columns: string[]): TrainingSchema => ({ table: plan.table, read, target, columns });
  const only = (columns: string[]): Promise<Table> => readTableLike(source, like(columns), overrides, job);
  const table = await only(wanted).catch(async (error: unknown) => {
    if (!(error instanceof InputError) || error instanceof ReadError) throw error;
    // Reading less shows what was at fault. A missing input fails here again, with its own message.
    await only(inputs);
    return only([...inputs, target]).catch((cause: unknown) => {
      if (!(cause instanceof InputError) || cause instanceof ReadError) throw cause;
      throw new InputError(`It lacks the target, "${target}". Choose a file that has the true answers in that column.`);
    });
  });
  const warning =
    known?.key === file.key
      ? known.warning
      : await findOverlap(source, like([...inputs, target]), overrides, table.rows, job);
  const fresh = { key: file.key, table, warning };
  lastRead.set(plan.table, fresh);
  return fresh;
}
