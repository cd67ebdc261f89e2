import { batch, computed, effect, signal } from "@preact/signals";
import { createBirpc, type BirpcReturn } from "birpc";
import type { Pane } from "../protocol/comparison";
import type { Job } from "../runtime/job";
import {
  withPlainError,
  type HostApi,
  type TabName,
  type ViewApi,
  type ViewChange,
  type ViewState,
} from "../protocol/webview";
import type { AnswerOf, QueryName, RequestOf } from "../protocol/queries";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import { withChange } from "../model/recipe-change";
import { DiagramModel, type SavedDiagram } from "./diagram/model";
import { Gestures } from "./gestures";
import { NodeSource } from "./node-source";
import { copyPicture, rasterize } from "./picture";

const SAVE_DELAY = 100;

/** What VS Code keeps for a page across a reload. */
interface Stored {
  diagram?: SavedDiagram;
  tab?: TabName;
  panes?: Pane[];
}

export interface TabProps {
  session: Session;
  source: NodeSource;
}

/** The webview's link to the extension host, and the state that outlives any one tree. */
export class Session {
  readonly host: BirpcReturn<HostApi, ViewApi>;
  readonly state = signal<ViewState>({ fileName: "", data: { kind: "checking", hasRows: true } });
  readonly hasRows = computed(() => this.state.value.data.hasRows);
  /** Set if the page shows another library's model. */
  readonly model = computed(() => this.state.value.tree?.imported);
  /** Whether a row can be picked by its line. */
  readonly hasLines = computed(() => this.hasRows.value || this.model.value?.table !== undefined);
  readonly source = signal<NodeSource>();
  readonly diagram: DiagramModel;
  readonly tab = signal<TabName>("tree");
  /** The trees to compare. Undefined until the user changes one. */
  readonly panes = signal<Pane[]>();
  private readonly gestures = new Gestures();
  private readonly queries = new Map<number, Job>();
  private nextQueryId = 0;
  /** A recipe that is asked for and not yet fitted, so that quick changes build on each other. */
  private readonly requested = signal<Recipe>();
  private readonly shown = computed(() => this.state.value.tree ?? this.state.value.draft);
  readonly revision = computed(() => this.shown.value?.revision);
  readonly recipe = computed(() => this.requested.value ?? this.shown.value?.recipe);
  /** Overrides that have given no table yet. They outlast a failure, since a file may need two at once. */
  readonly unappliedRead = signal<ReadOptions>();
  readonly read = computed(() => this.unappliedRead.value ?? this.recipe.value?.read ?? {});

  constructor(editor: VsCodeApi) {
    this.host = createBirpc<HostApi, ViewApi>(
      {
        update: (change) => this.update(change),
        reveal: (revision, path) => this.reveal(revision, path),
        shownView: (revision) => this.diagram.shownView(revision) ?? null,
        rasterize,
        copyPicture,
        queryProgress: (queryId, done) => this.queries.get(queryId)?.onProgress?.("Working", done),
      },
      {
        post: (message) => editor.postMessage(message),
        on: (receive) => window.addEventListener("message", (event) => receive(event.data)),
        serialize: withPlainError,
        eventNames: ["refit", "select", "cancelQuery"],
        timeout: -1,
      },
    );

    const stored = (editor.getState() ?? {}) as Stored;
    this.diagram = new DiagramModel(stored.diagram);
    this.tab.value = stored.tab ?? "tree";
    this.panes.value = stored.panes;
    effect(() => {
      const state: Stored = {
        diagram: this.diagram.saved(),
        tab: this.tab.value,
        panes: this.panes.value,
      };
      const timer = setTimeout(() => editor.setState(state), SAVE_DELAY);
      return () => clearTimeout(timer);
    });

    void this.host.ready().then((state) => this.update(state));
  }

  /** Refits with some options changed. An undefined one returns to its default. */
  readonly refit = (change: Partial<Recipe>): void =>
    this.request(withChange(this.recipe.value!, change), this.gestures.continues(Object.keys(change).join()));

  /** Fits a first tree. Options that may be what prevents one are dropped, since there are no controls to undo them. */
  start(target: string): void {
    const { read, include, exclude, steering, otherTargets } = withChange(this.recipe.value!, { target });
    this.showFit({ read, target, include, exclude, steering, otherTargets });
  }

  showFit(recipe: Recipe): void {
    this.request(recipe);
    this.tab.value = "tree";
  }

  reread(read: ReadOptions): void {
    this.unappliedRead.value = read;
    this.refit({ read });
  }

  forgetUnappliedRead(): void {
    this.unappliedRead.value = undefined;
    void this.host.dismissProblem();
  }

  /** Asks the engine about the tree on screen. */
  async query<Name extends QueryName>(name: Name, request: RequestOf<Name>, job: Job = {}): Promise<AnswerOf<Name>> {
    const queryId = this.nextQueryId++;
    this.queries.set(queryId, job);
    job.signal?.addEventListener("abort", () => this.queries.has(queryId) && void this.host.cancelQuery(queryId));
    try {
      return (await this.host.query(queryId, this.revision.value!, name, request)) as AnswerOf<Name>;
    } finally {
      this.queries.delete(queryId);
    }
  }

  private request(recipe: Recipe, continues: boolean = false): void {
    void this.host.refit(recipe, continues);
    batch(() => {
      this.requested.value = recipe;
      // The host reports no progress on a quick fit, only its end.
      this.update({ busy: this.state.value.busy ?? { stage: "Fitting", done: 0 } });
    });
  }

  private update(change: ViewChange): void {
    const entries = Object.entries({ ...this.state.value, ...change }).filter(([, value]) => value !== null);
    const state = Object.fromEntries(entries) as unknown as ViewState;
    const { tree } = change;
    batch(() => {
      this.state.value = state;
      if (change.tab) this.tab.value = change.tab;
      if (!state.busy && (tree || change.problem || change.busy === null)) this.requested.value = undefined;
      if (state.table && (tree || change.draft)) this.unappliedRead.value = undefined;
      if (change.draft) this.tab.value = "data";
      if (tree === null) this.source.value = undefined;
      if (tree) this.diagram.follow(tree.imported ? JSON.stringify(tree.imported.part) : tree.summary.target);
      if (tree && tree.revision !== this.source.value?.revision)
        this.source.value = new NodeSource(tree, (ids) => this.host.nodes(tree.revision, ids));
    });
  }

  private reveal(revision: number, path: Parameters<ViewApi["reveal"]>[1]): void {
    const source = this.source.value;
    if (source?.revision !== revision) return;
    for (const { id, node } of path) source.add(id, node);
    void source.placeOf(path.at(-1)!.id).then((place) =>
      batch(() => {
        this.diagram.reveal(place);
        this.tab.value = "tree";
      }),
    );
  }
}
