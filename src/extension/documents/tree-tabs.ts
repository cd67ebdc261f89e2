import * as vscode from "vscode";
import { sameFile } from "../../engine/files/file-location";
import type { OpenTree } from "../../engine/open-tree/open-tree";
import { InputError } from "../../protocol/errors";
import type { Services } from "../services";
import { linkWebview, type ShownDocument, type WebviewLink } from "./webview-link";
import { loadPage, loadRefusal } from "./webview-page";

export const EDITOR_TYPE = "splitlens.savedTree";
export const MODEL_EDITOR_TYPE = "splitlens.model";

/** An open tree in its editor tab. */
export interface TreeTab {
  document: ShownDocument;
  panel: vscode.WebviewPanel;
  view: WebviewLink["view"];
}

/** VS Code's tabs of trees, or of one tree. After a reload, one that has not been shown yet has no `TreeTab`. */
export function openTreeTabs(only?: vscode.Uri): { tab: vscode.Tab; uri: vscode.Uri }[] {
  return vscode.window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .flatMap((tab) => {
      const uri = treeUriOf(tab);
      return uri && (!only || sameFile(uri, only)) ? { tab, uri } : [];
    });
}

function treeUriOf(tab?: vscode.Tab, viewTypes: string[] = [EDITOR_TYPE]): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputCustom && viewTypes.includes(tab.input.viewType)
    ? tab.input.uri
    : undefined;
}

/** The editor tabs that show trees, and which of them the user is working with. */
export class TreeTabs {
  /** Most recently active last. */
  private tabs: TreeTab[] = [];
  private readonly activated = new vscode.EventEmitter<OpenTree | undefined>();
  readonly onDidChangeActive = this.activated.event;

  constructor(private readonly services: Services) {}

  /** It stays active while the user visits other kinds of editor. */
  private get active(): TreeTab | undefined {
    return this.tabs.at(-1);
  }

  /** The tree that a command is meant for. A tree file that could not be opened has none, and no other stands in. */
  get commanded(): TreeTab | undefined {
    const uri = treeUriOf(vscode.window.tabGroups.activeTabGroup.activeTab, [EDITOR_TYPE, MODEL_EDITOR_TYPE]);
    return uri ? this.tabs.find(({ document }) => sameFile(document.uri, uri)) : this.active;
  }

  /** The tree in the active editor, if that shows one. */
  get inFront(): OpenTree | undefined {
    return this.tabs.find(({ panel }) => panel.active)?.document.tree;
  }

  /** Fills a panel with a document's tree, or with why it has none, for as long as the panel lasts. */
  show(document: ShownDocument, panel: vscode.WebviewPanel): void {
    const { extensionUri } = this.services.context;
    let page: { refusal?: string; link?: vscode.Disposable } | undefined;
    const show = (): void => {
      const { refusal } = document;
      if (page && page.refusal === refusal) return;
      page?.link?.dispose();
      page = { refusal, link: refusal ? undefined : this.attach(document, panel) };
      if (refusal) loadRefusal(panel.webview, extensionUri, refusal);
    };
    const stop = document.tree.events.on("change", (change) => ("data" in change || "problem" in change) && show());
    panel.onDidDispose(() => {
      stop();
      page?.link?.dispose();
    });
    panel.iconPath = vscode.Uri.joinPath(extensionUri, "media", "icons", "tree.svg");
    show();
  }

  /** Shows a tree in a panel, and in the sidebar while that is active, until the result is disposed. */
  private attach(document: ShownDocument, panel: vscode.WebviewPanel): vscode.Disposable {
    const link = linkWebview(this.services, panel.webview, document);
    const tab = { document, panel, view: link.view };
    loadPage(panel.webview, this.services.context.extensionUri);
    this.arrange(panel.active ? [...this.tabs, tab] : [tab, ...this.tabs]);
    const others = (): TreeTab[] => this.tabs.filter((other) => other !== tab);
    return vscode.Disposable.from(
      link,
      panel.onDidChangeViewState(() => panel.active && this.arrange([...others(), tab])),
      new vscode.Disposable(() => this.arrange(others())),
    );
  }

  /** Brings a tree to the front. Its tab may have been closed during a dialog, and a closed panel throws at any use. */
  reveal({ panel }: TreeTab): void {
    if (!this.tabs.some((tab) => tab.panel === panel))
      throw new InputError("The tree was closed. Open it and try again.");
    if (!panel.active) panel.reveal();
  }

  async step(direction: "undo" | "redo"): Promise<void> {
    const tree = this.commanded?.document.tree;
    // A change that is still being fitted is not on the undo stack yet, and is the one to take back.
    if (tree?.isEditing) return direction === "undo" ? tree.goTo(tree.history.current) : undefined;
    // VS Code's own command goes to whatever has the focus, which may be the sidebar.
    await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
    await vscode.commands.executeCommand(direction);
  }

  private arrange(tabs: TreeTab[]): void {
    const before = this.active;
    this.tabs = tabs;
    if (this.active !== before) this.activated.fire(this.active?.document.tree);
  }
}
