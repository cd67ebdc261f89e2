import { createBirpc } from "birpc";
import * as vscode from "vscode";
import type { HostApi, ShownTree, ViewApi } from "../model/protocol";
import type { Fit, OpenTree, TreeState } from "./open-tree";

/** Enough for the first drawing of any tree, and few enough to send at once. */
const TOP_NODES = 512;

function shownTree({ revision, recipe, tree }: Fit): ShownTree {
  const topNodes = Array.from({ length: Math.min(TOP_NODES, tree.summary.nodeCount) }, (_, id) => tree.node(id));
  return { revision, recipe, summary: tree.summary, topNodes };
}

function hostApi(open: OpenTree): HostApi {
  return {
    ready() {
      const { fit, busy, problem } = open.state;
      return { fileName: open.file.name, table: fit?.table, tree: fit && shownTree(fit), busy, problem };
    },
    refit: (recipe) => void open.refit(recipe),
    cancel: () => open.cancel(),
    dismissProblem: () => open.dismissProblem(),
    nodes(revision, ids) {
      const { fit } = open.state;
      if (fit?.revision !== revision) throw new Error("That tree has been replaced.");
      return ids.map((id) => fit.tree.node(id));
    },
    select: (revision, id) => open.select(revision, { id, from: "diagram" }),
  };
}

function viewChange(change: Partial<TreeState>): Parameters<ViewApi["update"]>[0] {
  return {
    ...(change.fit && { table: change.fit.table, tree: shownTree(change.fit) }),
    ...("busy" in change && { busy: change.busy ?? null }),
    ...("problem" in change && { problem: change.problem ?? null }),
  };
}

/** Keeps a webview showing an open tree, and passes its intents back. */
export function linkWebview(webview: vscode.Webview, open: OpenTree): vscode.Disposable {
  const listeners: vscode.Disposable[] = [];
  const view = createBirpc<ViewApi, HostApi>(hostApi(open), {
    post: (message) => webview.postMessage(message),
    on: (listener) => webview.onDidReceiveMessage(listener, undefined, listeners),
    // Messages travel as JSON, in which an Error would arrive empty.
    serialize: (message: { e?: Error }) => (message.e ? { ...message, e: { message: message.e.message } } : message),
    eventNames: ["update", "reveal"],
  });
  return vscode.Disposable.from(
    ...listeners,
    open.onDidChange((change) => void view.update(viewChange(change))),
    open.onDidSelect(({ id, from }) => {
      const { fit } = open.state;
      if (!fit || from === "diagram") return;
      const path = fit.tree.pathTo(id).map((step) => ({ id: step, node: fit.tree.node(step) }));
      void view.reveal(fit.revision, path);
    }),
  );
}
