import * as vscode from "vscode";
import { detailsOf } from "../../protocol/errors";
import { countOf } from "../../wording/format";
import { literal } from "../messages";

/** Asks the question of a `which-sheet` error. Resolves to undefined if the user backs out. */
export async function pickSheet(fileName: string, error: unknown): Promise<string | undefined> {
  const items = detailsOf(error).sheets!.map(({ name, rows, columns }) => ({
    name,
    label: literal(name),
    iconPath: new vscode.ThemeIcon("table"),
    description: `${countOf(rows, "row")} · ${countOf(columns, "column")}`,
  }));
  const options = { title: literal(fileName), placeHolder: "Which sheet has the table?", ignoreFocusOut: true };
  return (await vscode.window.showQuickPick(items, options))?.name;
}
