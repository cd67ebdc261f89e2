import * as vscode from "vscode";
import { countOf } from "../../wording/format";
import { timeUnitOf } from "../../wording/node";
import type { TreeSummary } from "../../model/tree";
import { literal } from "../messages";
import type { OpenTree } from "../../engine/open-tree/open-tree";
import { itemFor } from "./node-items";
import { nodeAt, Outline, positionsTo, type OutlineRow } from "./outline";

/** A row with the list it came from, since VS Code may ask about it after the tree has changed. */
interface Entry {
  row: OutlineRow;
  outline: Outline;
  revision: number;
}

export class NodeGainsView implements vscode.TreeDataProvider<Entry>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("splitlens.nodeGains", { treeDataProvider: this });
  private readonly parts = vscode.Disposable.from(
    this.view,
    this.view.onDidChangeVisibility(() => this.revealSelection()),
    // A command, unlike the selection event, fires only for the user's own choice, so a reveal never echoes.
    vscode.commands.registerCommand("splitlens.chooseRow", (entry: Entry) => this.choose(entry)),
    vscode.commands.registerCommand("splitlens.rankNodes", () => this.setRanked(true)),
    vscode.commands.registerCommand("splitlens.nestNodes", () => this.setRanked(false)),
  );

  private open?: OpenTree;
  private listed?: Omit<Entry, "row">;
  private ranked = false;
  /** Each tree's selected node, in a form that outlasts a refit. */
  private readonly selections = new WeakMap<OpenTree, { target: string; positions: number[] }>();

  show(open: OpenTree | undefined, revealsSelection: boolean = true): void {
    const model = open?.state.shown?.model;
    const imported = model?.summary.imported;
    this.open = open;
    this.listed = model && { outline: new Outline(model, this.ranked), revision: open.state.revision };
    this.view.description =
      model &&
      [model.summary.target, open.data?.file.name ?? (imported && imported.count > 1 ? `tree ${imported.index}` : [])]
        .flat()
        .join(" · ");
    this.view.message = model && literal(this.caption(model.summary));
    this.changed.fire();
    if (revealsSelection) this.revealSelection();
  }

  rememberSelection(): void {
    const { open } = this;
    const model = open?.state.shown?.model;
    if (model && open.selection)
      this.selections.set(open, { target: model.summary.target, positions: positionsTo(model, open.selection.id) });
  }

  revealSelection(): void {
    this.rememberSelection();
    const [model, selection] = [this.listed?.outline.tree, this.open && this.selections.get(this.open)];
    if (model && selection?.target === model.summary.target) void this.reveal(nodeAt(model, selection.positions), true);
  }

  getChildren(entry?: Entry): Entry[] {
    const list = entry ?? this.listed;
    if (!list) return [];
    const rows = entry?.row.kind === "node" ? list.outline.rowsUnder(entry.row.id) : list.outline.topRows();
    return rows.map((row) => ({ ...list, row }));
  }

  getParent(entry: Entry): Entry | undefined {
    const id = entry.row.kind === "node" ? entry.outline.parentOf(entry.row.id) : undefined;
    return id === undefined ? undefined : { ...entry, row: { kind: "node", id } };
  }

  getTreeItem(entry: Entry): vscode.TreeItem {
    const { row, outline, revision } = entry;
    return Object.assign(itemFor(outline, row), {
      id: [revision, outline.ranked, row.kind, row.kind === "node" ? row.id : row.to].join(" "),
      command: { command: "splitlens.chooseRow", title: "Show", arguments: [entry] },
    });
  }

  private caption(summary: TreeSummary): string {
    const figure = this.ranked ? "Weighted gain" : "Gain";
    const sample = summary.sample ? `, on a sample of ${countOf(summary.sample.rows, "row")}` : "";
    const unit = timeUnitOf(summary);
    return `${figure} of each split under ${summary.criterion}${unit ? `, in ${unit.name}²` : ""}${sample}`;
  }

  private setRanked(ranked: boolean): void {
    this.ranked = ranked;
    void vscode.commands.executeCommand("setContext", "splitlens.nodesRanked", ranked);
    // A ranking opens at its top, which is what it is for.
    this.show(this.open, !ranked);
  }

  private choose({ row, outline, revision }: Entry): void {
    if (outline !== this.listed?.outline) return;
    if (row.kind === "node") this.open?.select(revision, { id: row.id, from: "sidebar" });
    else void this.reveal(row.to, false);
  }

  private async reveal(id: number, select: boolean): Promise<void> {
    const { listed } = this;
    // Revealing a hidden view would open it over whatever the user has in the sidebar.
    if (!listed || !this.view.visible) return;
    if (listed.outline.bringIntoView(id)) this.changed.fire();
    try {
      await this.view.reveal({ ...listed, row: { kind: "node", id } }, { select, focus: !select });
    } catch (error) {
      // A refit may have replaced the rows on the way.
      if (listed === this.listed) throw error;
    }
  }

  dispose(): void {
    this.parts.dispose();
  }
}
