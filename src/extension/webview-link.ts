import { createBirpc, type BirpcReturn } from "birpc";
import * as vscode from "vscode";
import type { Job } from "../runtime/job";
import {
  withPlainError,
  type HostApi,
  type Keepsake,
  type ShownTree,
  type ViewApi,
  type ViewState,
} from "../protocol/webview";
import type { QueryName, RequestOf } from "../protocol/queries";
import { explain } from "./messages";
import type { Fit, OpenTree, TreeState } from "./open-tree";
import { saveSegmentRows, saveSegmentTable } from "./save-segment";
import { ViewUpdates, type ViewChange } from "./view-updates";

/** Enough for the first drawing of any tree, and few enough to send at once. */
const TOP_NODES = 512;

function shownTree({ revision, recipe, tree }: Fit): ShownTree {
  const topNodes = Array.from({ length: Math.min(TOP_NODES, tree.summary.nodeCount) }, (_, id) => tree.node(id));
  return { revision, recipe, summary: tree.summary, topNodes };
}

function shownState({ fit, draft }: TreeState): Pick<ViewState, "table" | "tree" | "draft"> {
  return {
    table: (fit ?? draft)?.table,
    tree: fit && shownTree(fit),
    draft: draft && { revision: draft.revision, recipe: draft.recipe },
  };
}

async function showLine(uri: vscode.Uri, line: number): Promise<void> {
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  // Unlike showTextDocument, this also opens files that are too large for extensions to see.
  await vscode.commands.executeCommand("vscode.open", uri, { selection, viewColumn: vscode.ViewColumn.Beside });
}

function keepsakeOf({ file, recipe, testSet }: OpenTree): Keepsake {
  return { fileUri: file.uri.toString(), recipe, testSetUri: testSet.uri?.toString() };
}

/** The intents that only a tree file's editor can carry out. */
export type DataIntents = Pick<HostApi, "allowData" | "locateData">;

function hostApi(
  open: OpenTree,
  queries: Map<number, AbortController>,
  onProgress: ViewApi["queryProgress"],
): Omit<HostApi, keyof DataIntents> {
  return {
    ready() {
      const { fit: _fit, draft: _draft, ...rest } = open.state;
      return { fileName: open.file.name, keepsake: keepsakeOf(open), ...shownState(open.state), ...rest };
    },
    refit: (recipe, continues) => void open.refit(recipe, continues ? "drag" : "user"),
    cancel: () => open.cancel(),
    dismissProblem: () => open.dismissProblem(),
    nodes(revision, ids) {
      const { tree } = open.fitAt(revision);
      return ids.map((id) => tree.node(id));
    },
    select: (revision, id) => open.select(revision, { id, from: "diagram" }),
    async query(queryId, revision, name, request) {
      const controller = new AbortController();
      queries.set(queryId, controller);
      const job: Job = { signal: controller.signal, onProgress: (_stage, done) => onProgress(queryId, done) };
      try {
        return await open.query(revision, name, request as RequestOf<QueryName>, job);
      } catch (error) {
        throw new Error(explain(error), { cause: error });
      } finally {
        queries.delete(queryId);
      }
    },
    cancelQuery: (queryId) => queries.get(queryId)?.abort(),
    chooseTestSet: () => open.testSet.choose(),
    removeTestSet: () => open.testSet.use(undefined),
    saveSegmentRows: (revision, ids) => saveSegmentRows(open, open.fitAt(revision), ids),
    saveSegmentTable: (revision, view, tested) => saveSegmentTable(open, open.fitAt(revision), view, tested),
    copy: async (text) => vscode.env.clipboard.writeText(text),
    showLine: (line) => showLine(open.file.uri, line),
  };
}

function viewChange(open: OpenTree, change: Partial<TreeState>): ViewChange {
  const { table = null, tree = null, draft = null } = shownState(change);
  return {
    ...((tree || draft) && { table, tree, draft }),
    ...((tree || draft || "testSet" in change) && { keepsake: keepsakeOf(open) }),
    ...(change.saved && { saved: change.saved }),
    ...("busy" in change && { busy: change.busy ?? null }),
    ...("problem" in change && { problem: change.problem ?? null, retry: change.retry ?? null }),
    ...("testSet" in change && { testSet: change.testSet ?? null }),
    ...(change.tab && { tab: change.tab }),
  };
}

export interface WebviewLink extends vscode.Disposable {
  view: BirpcReturn<ViewApi, HostApi>;
}

/** Keeps a webview showing an open tree, and passes its intents back. */
export function linkWebview(webview: vscode.Webview, open: OpenTree, intents?: DataIntents): WebviewLink {
  const listeners: vscode.Disposable[] = [];
  const queries = new Map<number, AbortController>();
  const api = {
    ...hostApi(open, queries, (queryId, done) => void view.queryProgress(queryId, done)),
    ...intents,
  } as HostApi;
  const view: BirpcReturn<ViewApi, HostApi> = createBirpc<ViewApi, HostApi>(api, {
    post: (message) => webview.postMessage(message),
    on: (listener) => webview.onDidReceiveMessage(listener, undefined, listeners),
    serialize: withPlainError,
    eventNames: ["update", "reveal", "queryProgress"],
  });
  const updates = new ViewUpdates((change) => void view.update(change));
  const parts = vscode.Disposable.from(
    ...listeners,
    new vscode.Disposable(() => queries.forEach((controller) => controller.abort())),
    updates,
    open.onDidChange((change) => updates.add(viewChange(open, change))),
    open.onDidSelect(({ id, from }) => {
      const { fit } = open.state;
      if (!fit || from === "diagram") return;
      const path = fit.tree.pathTo(id).map((step) => ({ id: step, node: fit.tree.node(step) }));
      void view.reveal(fit.revision, path);
    }),
  );
  return { view, dispose: () => parts.dispose() };
}
