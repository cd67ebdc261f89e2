import { withObserved, type Attachment } from "../analysis/ensemble/attach-table";
import { usedFeatures } from "../analysis/ensemble/features";
import { memberTree } from "../analysis/ensemble/member-tree";
import { summarise } from "../analysis/ensemble/on-table";
import { Predictor } from "../analysis/ensemble/predictor";
import type { Ensemble } from "../model/ensemble";
import type { PortableTree } from "../model/saved/portable-tree";
import type { ModelPart, ModelView } from "../protocol/ensemble";
import { InputError } from "../protocol/errors";
import type { Steps } from "../runtime/steps";

/** Another library's model as a worker holds it, with any table that is attached. */
export class LoadedModel {
  private madePredictor?: Predictor;

  constructor(
    readonly original: Ensemble,
    readonly attachment?: Attachment,
  ) {}

  /** With the attached table's names for its columns and classes. */
  get model(): Ensemble {
    return this.attachment?.model ?? this.original;
  }

  get predictor(): Predictor {
    return (this.madePredictor ??= new Predictor(this.model, usedFeatures(this.model.members)));
  }

  get attached(): Attachment {
    if (!this.attachment) throw new InputError("This needs rows. Attach a table first.", { code: "needs-rows" });
    return this.attachment;
  }

  viewOf(part: ModelPart): ModelView {
    const { title, kind, hasNames, steps, members } = this.original;
    const { attachment: attached } = this;
    const table = attached && {
      name: attached.name,
      rows: attached.table.rows,
      target: attached.target,
      notes: attached.notes,
    };
    return { title, kind, hasNames, steps, classes: this.model.classes, treeCount: members.length, part, table };
  }

  *treeOf(part: ModelPart): Steps<PortableTree> {
    if ("summaryLeaves" in part) return yield* summarise(this.attached, this.predictor, part.summaryLeaves);
    const { attachment } = this;
    const { tree, reading } = memberTree(this.model, part.tree, attachment?.target);
    return { tree: attachment ? yield* withObserved(tree, attachment) : tree, reading };
  }
}
