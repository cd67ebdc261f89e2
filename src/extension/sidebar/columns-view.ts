import { dequal } from "dequal";
import * as vscode from "vscode";
import { formatShare } from "../../wording/format";
import { withColumn } from "../../model/recipe-change";
import type { TreeColumn } from "../../model/tree";
import type { OpenTree } from "../../engine/open-tree/open-tree";
import { TYPE_ICONS } from "../commands/target-picker";
import { orderColumns } from "./column-order";

const { Checked, Unchecked } = vscode.TreeItemCheckboxState;

const ROLES: Record<Exclude<TreeColumn["role"], "feature">, { brief: string; full: string }> = {
  weight: { brief: "row weights", full: "It weights the rows, so the tree does not split on it." },
  exposure: { brief: "exposure", full: "The tree predicts a rate for each unit of this column." },
  excluded: { brief: "left out", full: "Tick it to let the tree use it." },
  identifier: { brief: "identifier", full: "It looks like an identifier. Tick it to use it anyway." },
  noise: { brief: "noise", full: "Left out: its many categories fit shuffled targets as well as the real ones." },
  "stand-in": {
    brief: "stand-in",
    full: "Left out: it tells groups or stretches of time apart, and does not help with new ones.",
  },
  leak: { brief: "leak", full: "Left out: it restates the target." },
  empty: { brief: "empty", full: "It has no values to split on." },
};

function describe({ role, importance }: TreeColumn): { brief: string; full: string } {
  if (role !== "feature") return ROLES[role];
  if (importance === 0) return { brief: "unused", full: "The tree may use it, but gains nothing from it." };
  const share = formatShare(importance);
  return { brief: share, full: `Importance: ${share} of the tree's weighted gain.` };
}

export class ColumnsView implements vscode.TreeDataProvider<TreeColumn>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<TreeColumn[] | undefined>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = vscode.window.createTreeView("splitlens.columns", {
    treeDataProvider: this,
    manageCheckboxStateManually: true,
  });
  private readonly listener = this.view.onDidChangeCheckboxState(({ items }) => this.toggle(items));
  private open?: OpenTree;
  private columns: TreeColumn[] = [];
  private target?: string;
  /** The columns whose box the user has used. */
  private readonly toggled = new Set<string>();

  /** Redraws only the rows that changed. It also puts back a checkbox whose change gave no tree. */
  show(open: OpenTree | undefined): void {
    const summary = open?.state.shown?.model?.summary;
    if (open !== this.open || summary?.target !== this.target) this.toggled.clear();
    [this.open, this.target] = [open, summary?.target];
    const before = this.columns;
    const columns = orderColumns(
      summary?.columns ?? [],
      before.map(({ name }) => name),
      this.toggled,
    );
    this.view.description = (summary?.imported?.count ?? 1) > 1 ? "by importance in this tree" : "by importance";
    if (columns.length !== before.length || columns.some(({ name }, place) => name !== before[place].name)) {
      this.columns = columns.map((column) => ({ ...column }));
      return this.changed.fire(undefined);
    }
    // VS Code knows a row by its object, so that is changed in place.
    const stale = before.flatMap((row, place) =>
      this.toggled.has(row.name) || !dequal(row, columns[place]) ? Object.assign(row, columns[place]) : [],
    );
    if (stale.length > 0) this.changed.fire(stale);
  }

  getChildren(): TreeColumn[] {
    return this.columns;
  }

  getTreeItem(column: TreeColumn): vscode.TreeItem {
    const { name, type, role } = column;
    const { brief, full } = describe(column);
    const state = role === "feature" ? Checked : Unchecked;
    return {
      id: name,
      label: name,
      description: brief,
      tooltip: `${name} (${type})\n${full}`,
      iconPath: new vscode.ThemeIcon(TYPE_ICONS[type]),
      checkboxState:
        !this.open?.recipe || role === "weight" || role === "exposure" || role === "empty"
          ? undefined
          : { state, tooltip: "Let the tree use this column" },
    };
  }

  private toggle(items: readonly [TreeColumn, vscode.TreeItemCheckboxState][]): void {
    const { open } = this;
    if (!open?.recipe) return;
    for (const [{ name }] of items) this.toggled.add(name);
    void open.refit(
      items.reduce((recipe, [{ name }, state]) => withColumn(recipe, name, state === Checked), open.recipe),
    );
  }

  dispose(): void {
    this.listener.dispose();
    this.view.dispose();
  }
}
