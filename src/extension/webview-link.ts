import { createBirpc, type BirpcReturn } from "birpc";
import * as vscode from "vscode";
import type { Job } from "../model/job";
import type { HostApi, ShownTree, ViewApi, ViewState } from "../model/protocol";
import type { QueryName, RequestOf } from "../model/queries";
import { explain } from "./messages";
import type { Fit, OpenTree, TreeState } from "./open-tree";
import { saveSegmentRows, saveSegmentTable } from "./save-segment";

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

function hostApi(open: OpenTree, queries: Map<number, AbortController>, onProgress: ViewApi["queryProgress"]): HostApi {
  return {
    ready() {
      const { fit: _fit, draft: _draft, ...rest } = open.state;
      return { fileName: open.file.name, ...shownState(open.state), ...rest };
    },
    refit: (recipe) => void open.refit(recipe),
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

function viewChange(change: Partial<TreeState>): Parameters<ViewApi["update"]>[0] {
  const { table, tree = null, draft = null } = shownState(change);
  return {
    ...(table && { table, tree, draft }),
    ...("busy" in change && { busy: change.busy ?? null }),
    ...("problem" in change && { problem: change.problem ?? null, retry: change.retry ?? null }),
    ...("testSet" in change && { testSet: change.testSet ?? null }),
    ...(change.tab && { tab: change.tab }),
  };
}

/** Keeps a webview showing an open tree, and passes its intents back. */
export function linkWebview(webview: vscode.Webview, open: OpenTree): vscode.Disposable {
  const listeners: vscode.Disposable[] = [];
  const queries = new Map<number, AbortController>();
  const api = hostApi(open, queries, (queryId, done) => void view.queryProgress(queryId, done));
  const view: BirpcReturn<ViewApi, HostApi> = createBirpc<ViewApi, HostApi>(api, {
    post: (message) => webview.postMessage(message),
    on: (listener) => webview.onDidReceiveMessage(listener, undefined, listeners),
    // Messages travel as JSON, in which an Error would arrive empty.
    serialize: (message: { e?: Error }) => (message.e ? { ...message, e: { message: message.e.message } } : message),
    eventNames: ["update", "reveal", "queryProgress"],
  });
  return vscode.Disposable.from(
    ...listeners,
    new vscode.Disposable(() => queries.forEach((controller) => controller.abort())),
    open.onDidChange((change) => void view.update(viewChange(change))),
    open.onDidSelect(({ id, from }) => {
      const { fit } = open.state;
      if (!fit || from === "diagram") return;
      const path = fit.tree.pathTo(id).map((step) => ({ id: step, node: fit.tree.node(step) }));
      void view.reveal(fit.revision, path);
    }),
  );
}
