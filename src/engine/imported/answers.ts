import { outcomesOf } from "../../analysis/ensemble/attach-table";
import { contributionsOf, fieldsFor } from "../../analysis/ensemble/contributions";
import { cutsOf, listTrees } from "../../analysis/ensemble/gains";
import { scoreModel } from "../../analysis/ensemble/on-table";
import { rivalsOf } from "../../analysis/ensemble/rivals";
import { rowPage } from "../../analysis/inspect/row-page";
import { rowOnLine } from "../../analysis/inspect/what-if";
import type { EnsembleQueries, ModelPart } from "../../protocol/ensemble";
import type { AnswerOf, RequestOf } from "../../protocol/queries";
import type { Steps } from "../../runtime/steps";
import type { ModelContext } from "../queries/context";
import type { LoadedModel } from "./loaded-model";

export interface ImportedContext extends ModelContext {
  imported: LoadedModel;
  part: ModelPart;
}

type Name = keyof EnsembleQueries | "whatIfFields" | "rowOnLine" | "nodeRows";

/** The queries about a whole model, and those about one tree whose answers differ for a model's. */
export const IMPORTED_ANSWERS: {
  [Each in Name]: (context: ImportedContext, request: RequestOf<Each>) => Steps<AnswerOf<Each>>;
} = {
  modelTrees: ({ imported }) => listTrees(imported.model),
  modelColumns: ({ imported }) => imported.gains(),
  modelCuts: ({ imported }, { column }) => cutsOf(imported.model, column),
  modelScore: ({ imported }) => scoreModel(imported.attached, imported.predictor),

  *contributions({ imported }, { values }) {
    yield;
    return contributionsOf(imported.model, imported.predictor, values);
  },

  *modelRivals({ imported, part, model }, { positions }) {
    const { id, rows } = yield* imported.rowsAt(part, positions);
    return yield* rivalsOf(yield* imported.plan(), rows, (yield* model()).tree.nodes[id].split);
  },

  *whatIfFields({ imported }) {
    return fieldsFor(
      imported.model,
      (yield* imported.gains()).map(({ name }) => name),
    );
  },

  *rowOnLine({ imported: { attached } }, { line }) {
    yield;
    return rowOnLine(attached.table, attached.target ?? "", line);
  },

  *nodeRows({ imported, part, model }, { positions, from, count }) {
    const { table } = imported.attached;
    const { id, rows } = yield* imported.rowsAt(part, positions);
    const plan = { table, target: outcomesOf(imported.attached) ?? table.columns[0] };
    return {
      total: rows.length,
      ...rowPage({ plan, tree: (yield* model()).tree }, id, rows.subarray(from, from + count)),
    };
  },
};
