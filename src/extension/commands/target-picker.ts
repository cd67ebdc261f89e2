import * as vscode from "vscode";
import type { Task } from "../../model/criteria";
import { countOf, formatCount } from "../../wording/format";
import { NO_TARGET } from "../../protocol/webview";
import type { Recipe } from "../../model/recipe";
import type { ColumnSummary, TableSummary } from "../../protocol/table-summary";
import { literal } from "../messages";

export type TargetChoice = Pick<Recipe, "target" | "task">;

interface ColumnItem extends vscode.QuickPickItem {
  column?: ColumnSummary;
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

/** Resolves to undefined if the user backs out, and to `NO_TARGET` if they ask to see the data first. */
export function pickTarget(fileName: string, table: TableSummary): Promise<TargetChoice | undefined> {
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const picker = vscode.window.createQuickPick<ColumnItem>();
  picker.title = literal(`Fit Decision Tree: ${fileName} (${countOf(table.rows, "row")})`);
  picker.placeholder = "Which column should the tree predict?";
  const items = table.likelyTargets.map((name) => itemFor(columns.get(name)!));
  const check = {
    label: "Check how the file is read…",
    iconPath: new vscode.ThemeIcon("table"),
    description: table.notes.length > 0 ? countOf(table.notes.length, "note") : "delimiter, header, types",
  };
  const canFit = items.length > 1 && table.columns.some(({ task }) => task);
  picker.items = canFit
    ? [...items, { label: "", kind: vscode.QuickPickItemKind.Separator }, check]
    : [check, ...items];
  picker.buttons = [{ iconPath: check.iconPath, tooltip: check.label }];
  // The Explorer and editors take focus back as their menus close, which would dismiss the list.
  picker.ignoreFocusOut = true;
  return new Promise<TargetChoice | undefined>((resolve) => {
    picker.onDidAccept(() => {
      const [item] = picker.selectedItems;
      if (item) resolve({ target: item.column?.name ?? NO_TARGET });
    });
    picker.onDidTriggerItemButton(({ item: { column } }) =>
      resolve({ target: column!.name, task: otherTask(column!) }),
    );
    picker.onDidTriggerButton(() => resolve({ target: NO_TARGET }));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
