import * as vscode from "vscode";
import { InputError } from "../protocol/errors";
import { NO_TARGET, type Keepsake, type TabName } from "../protocol/webview";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import { sameFile } from "../engine/files/file-location";
import type { DataFiles } from "./data-file";
import { showFailure } from "./messages";
import { OpenTree } from "./open-tree";
import { RecipeHistory } from "./recipe-history";
import { linkWebview, type DataIntents, type WebviewLink } from "./webview-link";
import { loadPage } from "./webview-page";

export const PANEL_TYPE = "splitlens.tree";
export const EDITOR_TYPE = "splitlens.savedTree";

/** An open tree in its editor tab. */
export interface TreeTab {
  open: OpenTree;
  panel: vscode.WebviewPanel;
  view: WebviewLink["view"];
  /** Its tree file, if it is saved. */
  uri?: vscode.Uri;
  /** For an unsaved tree. VS Code keeps a saved one's. */
  history?: RecipeHistory;
}

function titleOf({ recipe, file, state }: OpenTree): string {
  return `${state.draft ? "Data" : recipe.target} · ${file.name}${state.fit?.tree.summary.sample ? " (sample)" : ""}`;
}

/** The editor tabs that show trees, and which of them the user is working with. */
export class TreePanels implements vscode.WebviewPanelSerializer {
  /** Most recently active last. */
  private tabs: TreeTab[] = [];
  private readonly activated = new vscode.EventEmitter<OpenTree | undefined>();
  readonly onDidChangeActive = this.activated.event;

  constructor(
    readonly extensionUri: vscode.Uri,
    private readonly files: DataFiles,
  ) {}

  /** It stays active while the user visits other kinds of editor. */
  private get activeTab(): TreeTab | undefined {
    return this.tabs.at(-1);
  }

  /** The tree that a command is meant for. A tree file that could not be opened has none, and no other stands in. */
  get commanded(): TreeTab | undefined {
    const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
    if (!(input instanceof vscode.TabInputCustom) || input.viewType !== EDITOR_TYPE) return this.activeTab;
    return this.tabs.find(({ uri }) => uri && sameFile(uri, input.uri));
  }

  /** The tree in the active editor, if that shows one. */
  get inFront(): OpenTree | undefined {
    return this.tabs.find(({ panel }) => panel.active)?.open;
  }

  /** Opens a panel at once, so that its page loads while the tree grows. Resolves when the first fit has ended. */
  async open(uri: vscode.Uri, recipe: Recipe, tab: TabName = "tree"): Promise<OpenTree> {
    const panel = vscode.window.createWebviewPanel(PANEL_TYPE, "", vscode.ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    const open = this.fill(panel, uri, recipe, true);
    open.showTab(tab);
    await open.refit(recipe, "recall");
    return open;
  }

  /** Opens a file with no tree, to see and correct how it is read. */
  async openData(uri: vscode.Uri, read?: ReadOptions): Promise<void> {
    await this.open(uri, { target: NO_TARGET, read }, "data");
  }

  /** After a window reload, fits the recipe that the page stored. */
  async deserializeWebviewPanel(panel: vscode.WebviewPanel, state?: { keepsake?: Keepsake }): Promise<void> {
    if (!state?.keepsake) return void panel.dispose();
    const { fileUri, recipe, testSetUri } = state.keepsake;
    const open = this.fill(panel, vscode.Uri.parse(fileUri, true), recipe, false);
    if (testSetUri) open.testSet.use(vscode.Uri.parse(testSetUri, true));
    void open.file.checkForChange().then(() => open.refit(recipe, "recall"));
  }

  /** Shows a tree in a panel, and in the sidebar while that is active, until the result is disposed. */
  attach(shown: Omit<TreeTab, "view">, intents?: DataIntents): vscode.Disposable {
    const { open, panel } = shown;
    const link = linkWebview(panel.webview, open, intents);
    const tab = { ...shown, view: link.view };
    loadPage(panel.webview, this.extensionUri);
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
    const tab = this.commanded;
    if (!tab || tab.history) return tab?.history?.[direction]();
    // VS Code's own command goes to whatever has the focus, which may be the Explorer.
    await vscode.commands.executeCommand("workbench.action.focusActiveEditorGroup");
    await vscode.commands.executeCommand(direction);
  }

  private fill(panel: vscode.WebviewPanel, uri: vscode.Uri, recipe: Recipe, isNew: boolean): OpenTree {
    const lease = this.files.lease(uri);
    const open = new OpenTree(lease.file, recipe, isNew);
    panel.title = titleOf(open);
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media", "icons", "tree.svg");
    open.onDidChange((change) => "fit" in change && (panel.title = titleOf(open)));
    open.onDidAbandon((error) => {
      if (error) showFailure(open.file.name, error, () => this.openData(uri, recipe.read));
      panel.dispose();
    });
    const parts = vscode.Disposable.from(this.attach({ open, panel, history: new RecipeHistory(open) }), open, lease);
    panel.onDidDispose(() => parts.dispose());
    return open;
  }

  private arrange(tabs: TreeTab[]): void {
    const before = this.activeTab;
    this.tabs = tabs;
    if (this.activeTab !== before) this.activated.fire(this.activeTab?.open);
  }
}
