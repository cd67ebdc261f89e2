import { dequal } from "dequal/lite";
import { routeTable, withObserved, type Attachment } from "../../analysis/ensemble/attach-table";
import { usedFeatures } from "../../analysis/ensemble/features";
import { gainByColumn } from "../../analysis/ensemble/gains";
import { memberTree } from "../../analysis/ensemble/member-tree";
import { summarise } from "../../analysis/ensemble/on-table";
import { Predictor } from "../../analysis/ensemble/predictor";
import { planRivals } from "../../analysis/ensemble/rivals";
import type { Plan } from "../../analysis/fit/plan";
import { nodeToward } from "../../analysis/inspect/node-detail";
import type { Ensemble } from "../../model/ensemble";
import type { PortableTree } from "../../model/saved/portable-tree";
import type { ColumnGain, ModelPart, ModelView } from "../../protocol/ensemble";
import { InputError } from "../../protocol/errors";
import type { Steps } from "../../runtime/steps";
import type { Routing } from "../../tree/route";

/** One tree of a model, or its summary, and where the attached rows go in it. */
interface Part {
  part: ModelPart;
  portable: PortableTree;
  routing?: Routing;
}

/** Another library's model as a worker holds it, with any table that is attached. It remembers what is slow to make. */
export class LoadedModel {
  private readonly key = crypto.randomUUID();
  private readonly made: { predictor?: Predictor; gains?: ColumnGain[]; plan?: Plan; part?: Part } = {};

  constructor(
    readonly original: Ensemble,
    readonly attachment?: Attachment,
  ) {}

  /** With the attached table's names for its columns and classes. */
  get model(): Ensemble {
    return this.attachment?.model ?? this.original;
  }

  get predictor(): Predictor {
    return (this.made.predictor ??= new Predictor(this.model, usedFeatures(this.model.members)));
  }

  get attached(): Attachment {
    if (!this.attachment) throw new InputError("This needs rows. Attach a table first.", { code: "needs-rows" });
    return this.attachment;
  }

  *gains(): Steps<ColumnGain[]> {
    return (this.made.gains ??= yield* gainByColumn(this.model));
  }

  *plan(): Steps<Plan> {
    return (this.made.plan ??= yield* planRivals(this.attached));
  }

  viewOf(part: ModelPart): ModelView {
    const { title, kind, members } = this.original;
    const { attachment: attached, key } = this;
    const table = attached && { name: attached.name, rows: attached.table.rows, target: attached.target };
    return { key, title, kind, treeCount: members.length, part, table };
  }

  *treeOf(part: ModelPart): Steps<PortableTree> {
    return (yield* this.partOf(part)).portable;
  }

  /** The node that some turns lead to, and the attached rows that reach it. */
  *rowsAt(part: ModelPart, positions: number[]): Steps<{ id: number; rows: Int32Array }> {
    const made = yield* this.partOf(part);
    const { tree } = made.portable;
    const { rows, starts, ends } = (made.routing ??= yield* routeTable(tree, this.attached));
    const id = nodeToward(tree, positions);
    return { id, rows: rows.slice(starts[id], ends[id]).sort() };
  }

  private *partOf(part: ModelPart): Steps<Part> {
    const last = this.made.part;
    return (this.made.part = last && dequal(last.part, part) ? last : yield* this.make(part));
  }

  private *make(part: ModelPart): Steps<Part> {
    if ("summaryLeaves" in part)
      return { part, portable: yield* summarise(this.attached, this.predictor, part.summaryLeaves) };
    const { attachment } = this;
    const { tree, reading } = memberTree(this.model, part.tree, attachment?.target);
    if (!attachment) return { part, portable: { tree, reading } };
    const routing = yield* routeTable(tree, attachment);
    return { part, routing, portable: { tree: yield* withObserved(tree, attachment, routing), reading } };
  }
}
