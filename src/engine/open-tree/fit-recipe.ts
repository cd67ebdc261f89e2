import { dequal } from "dequal/lite";
import type { Recipe } from "../../model/recipe";
import { withColumn } from "../../model/recipe-change";
import { detailsOf, InputError } from "../../protocol/errors";
import { NO_TARGET, type ViewState } from "../../protocol/webview";
import type { Job } from "../../runtime/job";
import { countOf } from "../../wording/format";
import { wordLeaves } from "../../wording/tree";
import type { EngineClient } from "../rpc/client";
import type { DataSource, Rows } from "./data-source";
import { Model, type Snapshot } from "./history";
import { logged, type Host } from "./host";
import { withoutAbsentColumns, withRenamedColumns, type KnownColumns } from "./renamed-columns";

export interface FitRequest {
  data: DataSource;
  recipe: Recipe;
  /** The columns whose names the recipe uses, if they are known. */
  namedFor?: KnownColumns;
  /** Given a provisional tree, if the fit is long enough for one. The engine answers queries about it meanwhile. */
  onProvisional?: (snapshot: Snapshot, engine: EngineClient) => void;
}

/** What came of a fit. After a failure, the snapshot has no model, but does have the rows if they could be read. */
export interface FitResult {
  snapshot: Snapshot;
  error?: unknown;
}

/** Reads the data as it is now, and fits a recipe to it. */
export async function fitRecipe(host: Host, request: FitRequest, job: Job): Promise<FitResult> {
  const { data, namedFor, onProvisional } = request;
  let snapshot: Snapshot = { data, recipe: request.recipe };
  const fit = async (rows: Rows, engine: EngineClient): Promise<void> => {
    const { recipe, gone } = withRenamedColumns(request.recipe, namedFor, rows.table);
    snapshot = { data, recipe, fittedTo: rows, goneColumns: gone };
    if (recipe.target === NO_TARGET) return;
    const runnable = withoutAbsentColumns(recipe, rows.table);
    const provisional =
      onProvisional && (await engine.call("fitProvisionalPacked", [runnable], { signal: job.signal }));
    if (provisional && !job.signal?.aborted) onProvisional({ ...snapshot, model: new Model(provisional) }, engine);
    const fitted = await logged(
      host,
      engine.call("fitPacked", [runnable], job),
      ({ packed: { summary } }) => `Fitted ${wordLeaves(summary.leaves)} by ${summary.criterion} to ${data.file.name}`,
    );
    snapshot = { ...snapshot, model: new Model(fitted) };
  };
  try {
    await data.withTable({ read: await readOptionsFor(request, job) }, job, fit);
    return { snapshot };
  } catch (error) {
    return { snapshot, error };
  }
}

/** A type that the user gave a column follows it to a new name, which only a reading without types can tell. */
export async function readOptionsFor({ data, recipe, namedFor }: FitRequest, job: Job): Promise<Recipe["read"]> {
  const { read } = recipe;
  if (!read?.types?.length) return read;
  try {
    return await data.withTable({ read }, job, () => read);
  } catch (error) {
    if (!(error instanceof InputError) || error.details.code) throw error;
    const table = await data.withTable({ read: { ...read, types: undefined } }, job, (rows) => rows.table);
    const followed = withoutAbsentColumns(withRenamedColumns(recipe, namedFor, table).recipe, table).read;
    if (dequal(followed, read)) throw error;
    return followed;
  }
}

/** A recipe that gets past a failure, if there is an obvious one. */
export function retryAfter(error: unknown, recipe: Recipe): ViewState["retry"] {
  const { code, columns = [], remedy } = detailsOf(error);
  if (code === "only-identifiers")
    return {
      label: `Use ${columns.length === 1 ? columns[0] : "them"} anyway`,
      recipe: columns.reduce((next, name) => withColumn(next, name, true), recipe),
    };
  if (code !== "too-large") return undefined;
  const sample = remedy!.sample!;
  return {
    label: `Use a random sample of ${countOf(sample, "row")}`,
    recipe: { ...recipe, read: { ...recipe.read, sample } },
  };
}
