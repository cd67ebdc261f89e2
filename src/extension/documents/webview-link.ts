import { createBirpc, type BirpcReturn } from "birpc";
import * as vscode from "vscode";
import type { OpenTree, TreeState } from "../../engine/open-tree/open-tree";
import { detailsOf, InputError } from "../../protocol/errors";
import type { QueryName, RequestOf } from "../../protocol/queries";
import { withPlainError, type HostApi, type ViewApi, type ViewChange, type ViewState } from "../../protocol/webview";
import type { Job } from "../../runtime/job";
import { saveSegmentRows, saveSegmentTable } from "../commands/save-segment";
import { fileNameOf, folderOf, TABLE_FILTERS } from "../files/file-content";
import { uriOf, WorkspaceFile } from "../files/workspace-file";
import { explain } from "../messages";
import type { Services } from "../services";
import { ViewUpdates } from "./view-updates";
import { OpenModel } from "../../engine/open-tree/open-model";
import { attachTable } from "../models/attach-table";

/** What a tab shows: one of our trees, or another library's model. */
export interface ShownDocument {
  readonly uri: vscode.Uri;
  tree: OpenTree;
  isUntitled: boolean;
  /** Why there is no tree to show. */
  refusal?: string;
  announceHistory?(): Promise<void>;
}

/** Enough for the first drawing of any tree, and few enough to send at once. */
const TOP_NODES = 512;

function shownOf({ shown, revision }: TreeState): Pick<ViewState, "tree" | "draft"> {
  const { model, recipe, imported } = shown ?? {};
  if (!model) return { tree: undefined, draft: recipe && { revision, recipe } };
  const { summary } = model;
  const topNodes = Array.from({ length: Math.min(TOP_NODES, summary.nodeCount) }, (_, id) => model.node(id));
  return {
    tree: { revision, recipe: recipe ?? { target: summary.target }, summary, topNodes, imported },
    draft: undefined,
  };
}

/** JSON drops undefined values, so null clears a part. */
function viewChange({ tree, uri }: ShownDocument, change: Partial<TreeState>): ViewChange {
  const { shown: _shown, revision: _revision, ...rest } = change;
  const parts = {
    ...rest,
    ...("shown" in change && shownOf(tree.state)),
    ...("problem" in change && { retry: change.retry }),
    ...("data" in change && { fileName: tree.data?.file.name ?? fileNameOf(uri) }),
  };
  return Object.fromEntries(Object.entries(parts).map(([key, value]) => [key, value ?? null]));
}

async function showLine(uri: vscode.Uri, line: number): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  // Unlike showTextDocument, this also opens files that are too large for extensions to see.
  await vscode.commands.executeCommand("vscode.open", uri, { selection, viewColumn: vscode.ViewColumn.Beside });
}

async function chooseTable(title: string, openLabel: string, near: vscode.Uri): Promise<vscode.Uri | undefined> {
  return (
    await vscode.window.showOpenDialog({ title, openLabel, defaultUri: folderOf(near), filters: TABLE_FILTERS })
  )?.[0];
}

function hostApi(
  { consent, sources }: Services,
  document: ShownDocument,
  queries: Map<number, AbortController>,
  onProgress: ViewApi["queryProgress"],
): HostApi {
  const { tree } = document;
  const model = tree instanceof OpenModel ? tree : undefined;
  const dataUri = (): vscode.Uri => uriOf((model?.choices.table ?? tree.data!).file);
  const attach = async (): Promise<void> => {
    const chosen = await chooseTable("Attach a Table", "Attach", document.uri);
    if (chosen) await attachTable(model!, chosen);
  };
  return {
    ready() {
      void document.announceHistory?.();
      return viewChange(document, tree.state);
    },
    refit: (recipe, continues) => void tree.refit(recipe, continues),
    cancel: () => tree.cancel(),
    dismissProblem: () => tree.update({ problem: undefined }),
    async allowData() {
      await consent.give(dataUri());
      tree.goTo(tree.history.current);
    },
    async locateData() {
      const chosen = await chooseTable(
        "Locate the Tree's Data",
        "Use as Data",
        document.isUntitled ? dataUri() : document.uri,
      );
      if (!chosen) return;
      await consent.give(chosen);
      await tree.useData(sources.chosen(chosen));
    },
    nodes: (revision, ids) => ids.map((id) => tree.modelAt(revision).node(id)),
    select: (revision, id) => tree.select(revision, { id, from: "diagram" }),
    async query(queryId, revision, name, request) {
      const controller = new AbortController();
      queries.set(queryId, controller);
      const job: Job = { signal: controller.signal, onProgress: (_stage, done) => onProgress(queryId, done) };
      try {
        return await tree.query(revision, name, request as RequestOf<QueryName>, job);
      } catch (error) {
        throw job.signal!.aborted ? error : new InputError(explain(error), detailsOf(error));
      } finally {
        queries.delete(queryId);
      }
    },
    cancelQuery: (queryId) => queries.get(queryId)?.abort(),
    async chooseTestSet() {
      const chosen = await chooseTable("Choose a Test Set", "Use as Test Set", dataUri());
      if (chosen) tree.testSet.use(new WorkspaceFile(chosen));
    },
    rereadTestSet: (options) => tree.testSet.reread(options),
    removeTestSet: () => tree.testSet.use(undefined),
    saveSegmentRows: (revision, ids) => saveSegmentRows(tree, revision, ids),
    saveSegmentTable: (revision, view, tested) => saveSegmentTable(tree, revision, view, tested),
    async showPart(part) {
      const lacksTable = (): boolean => "summaryLeaves" in part && !model!.choices.table;
      if (lacksTable()) await attach();
      if (!lacksTable()) await model!.showPart(part);
    },
    attachTable: attach,
    detachTable: () => model!.detach(),
    copy: async (text) => vscode.env.clipboard.writeText(text),
    showLine: (line) => showLine(dataUri(), line),
  };
}

export interface WebviewLink extends vscode.Disposable {
  view: BirpcReturn<ViewApi, HostApi>;
}

function revealIn(view: WebviewLink["view"], { state: { shown, revision } }: OpenTree, id: number): void {
  const path = shown?.model?.pathTo(id).map((step) => ({ id: step, node: shown.model!.node(step) }));
  if (path) void view.reveal(revision, path);
}

/** Keeps a webview showing a document's tree, and passes its intents back. */
export function linkWebview(services: Services, webview: vscode.Webview, document: ShownDocument): WebviewLink {
  const { tree } = document;
  const listeners: vscode.Disposable[] = [];
  const queries = new Map<number, AbortController>();
  const api = hostApi(services, document, queries, (queryId, done) => void view.queryProgress(queryId, done));
  const view: WebviewLink["view"] = createBirpc<ViewApi, HostApi>(api, {
    post: (message) => webview.postMessage(message),
    on: (listener) => webview.onDidReceiveMessage(listener, undefined, listeners),
    serialize: withPlainError,
    eventNames: ["update", "reveal", "queryProgress"],
  });
  const updates = new ViewUpdates((change) => void view.update(change));
  const parts = vscode.Disposable.from(
    ...listeners,
    updates,
    { dispose: () => queries.forEach((controller) => controller.abort()) },
    { dispose: tree.events.on("change", (change) => updates.add(viewChange(document, change))) },
    { dispose: tree.events.on("select", ({ id, from }) => from === "sidebar" && revealIn(view, tree, id)) },
  );
  return { view, dispose: () => parts.dispose() };
}
