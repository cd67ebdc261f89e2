import * as vscode from "vscode";
import { NO_TARGET, type TabName } from "../model/protocol";
import type { ReadOptions } from "../model/read-options";
import type { Recipe } from "../model/recipe";
import type { DataFiles } from "./data-file";
import { showFailure } from "./messages";
import { OpenTree } from "./open-tree";
import { linkWebview } from "./webview-link";
import { loadPage } from "./webview-page";

function titleOf({ recipe, file, state }: OpenTree): string {
  return `${state.draft ? "Data" : recipe.target} · ${file.name}${state.fit?.tree.summary.sample ? " (sample)" : ""}`;
}

/** The editor tabs that show trees, and which of them the user is working with. */
export class TreePanels {
  /** Most recently active last. */
  private trees: OpenTree[] = [];
  private readonly activated = new vscode.EventEmitter<OpenTree | undefined>();
  readonly onDidChangeActive = this.activated.event;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly files: DataFiles,
  ) {}

  /** It stays active while the user visits other kinds of editor. */
  get active(): OpenTree | undefined {
    return this.trees.at(-1);
  }

  /** Opens a panel at once, so that its page loads while the tree grows. Resolves when the first fit has ended. */
  async open(uri: vscode.Uri, recipe: Recipe, tab: TabName = "tree"): Promise<OpenTree> {
    const lease = this.files.lease(uri);
    const open = new OpenTree(lease.file, recipe);
    open.showTab(tab);
    const panel = vscode.window.createWebviewPanel("splitlens.tree", titleOf(open), vscode.ViewColumn.Active, {
      retainContextWhenHidden: true,
    });
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, "media", "icons", "tree.svg");
    const parts = vscode.Disposable.from(
      linkWebview(panel.webview, open),
      open.onDidChange((change) => "fit" in change && (panel.title = titleOf(open))),
      open.onDidAbandon((error) => {
        if (error) showFailure(open.file.name, error, () => this.openData(uri, recipe.read));
        panel.dispose();
      }),
      panel.onDidChangeViewState(() => panel.active && this.reorder(open, true)),
      open,
      lease,
    );
    panel.onDidDispose(() => {
      parts.dispose();
      this.reorder(open, false);
    });
    loadPage(panel.webview, this.extensionUri);
    this.reorder(open, true);
    await open.refit(recipe);
    return open;
  }

  /** Opens a file with no tree, to see and correct how it is read. */
  async openData(uri: vscode.Uri, read?: ReadOptions): Promise<void> {
    await this.open(uri, { target: NO_TARGET, read }, "data");
  }

  private reorder(open: OpenTree, isActive: boolean): void {
    const before = this.active;
    this.trees = [...this.trees.filter((other) => other !== open), ...(isActive ? [open] : [])];
    if (this.active !== before) this.activated.fire(this.active);
  }
}
