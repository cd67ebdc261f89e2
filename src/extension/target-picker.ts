import * as vscode from "vscode";
import type { Task } from "../model/criteria";
import { countOf, formatCount } from "../model/format";
import type { Recipe } from "../model/recipe";
import type { ColumnSummary, TableSummary } from "../model/table-summary";
import { literal } from "./messages";

export type TargetChoice = Pick<Recipe, "target" | "task">;

interface ColumnItem extends vscode.QuickPickItem {
  column: ColumnSummary;
}

export const TYPE_ICONS = { number: "symbol-numeric", category: "symbol-key", date: "calendar" };

/** The task a column allows besides the one it implies. */
function otherTask({ type, task }: ColumnSummary): Task | undefined {
  if (type === "category" || !task) return undefined;
  return task === "regression" ? "classification" : "regression";
}

function itemFor(column: ColumnSummary): ColumnItem {
  const other = otherTask(column);
  const facts = [column.type, column.task ?? "cannot be predicted"];
  if (column.missing > 0) facts.push(`${formatCount(column.missing)} missing`);
  return {
    column,
    label: literal(column.name),
    iconPath: new vscode.ThemeIcon(TYPE_ICONS[column.type]),
    description: facts.join(" · "),
    detail: literal(column.examples.join(", ")),
    buttons: other && [{ iconPath: new vscode.ThemeIcon("arrow-swap"), tooltip: `Fit as ${other} instead` }],
  };
}

/** Resolves to undefined if the user backs out. */
export function pickTarget(fileName: string, table: TableSummary): Promise<TargetChoice | undefined> {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const picker = vscode.window.createQuickPick<ColumnItem>();
  picker.title = literal(`Fit Decision Tree: ${fileName} (${countOf(table.rows, "row")})`);
  picker.placeholder = "Which column should the tree predict?";
  picker.items = table.likelyTargets.map((name) => itemFor(columns.get(name)!));
  // The Explorer and editors take focus back as their menus close, which would dismiss the list.
  picker.ignoreFocusOut = true;
  return new Promise<TargetChoice | undefined>((resolve) => {
    picker.onDidAccept(() => {
      const [item] = picker.selectedItems;
      if (item) resolve({ target: item.column.name });
    });
    picker.onDidTriggerItemButton(({ item: { column } }) => resolve({ target: column.name, task: otherTask(column) }));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
