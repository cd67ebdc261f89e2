import * as vscode from "vscode";
import type { ExportOptions, FormatName } from "../../export/formats";
import { DIALECTS } from "../../export/sql/dialects";

/** A panel takes the focus a moment after its title bar is clicked, and a table name may have to be looked up. */
const STEP = { title: "Export Tree", ignoreFocusOut: true };
const LAST_DIALECT = "lastDialect";

/** The command line has no PNG, since it takes a browser to draw one. */
export type Format = FormatName | "png";

const FORMATS: Record<Format, { label: string; extension: string; description: string }> = {
  png: { label: "PNG picture", extension: "png", description: "For slides and chat" },
  svg: { label: "SVG picture", extension: "svg", description: "Sharp at any size" },
  html: { label: "Web page", extension: "html", description: "One offline file, with figures on hover" },
  mermaid: { label: "Mermaid", extension: "mmd", description: "For Markdown" },
  text: { label: "Text rules", extension: "txt", description: "Every rule, with its figures" },
  sql: { label: "SQL", extension: "sql", description: "Scores a table in a database" },
  python: { label: "Python", extension: "py", description: "A predict function with no dependencies" },
  typescript: { label: "TypeScript", extension: "ts", description: "A predict function with no imports" },
};

export interface ExportChoice {
  format: Format;
  label: string;
  extension: string;
  options: ExportOptions;
  toClipboard: boolean;
}

/** Resolves to undefined if the user backs out. */
export async function chooseExport(table: string, memory: vscode.Memento): Promise<ExportChoice | undefined> {
  const formats = Object.entries(FORMATS).map(([format, item]) => ({ ...item, format: format as Format }));
  const chosen = await vscode.window.showQuickPick(formats, { ...STEP, placeHolder: "Choose a format" });
  const options = chosen && (chosen.format === "sql" ? await chooseSql(table, memory) : {});
  if (!chosen || !options) return undefined;
  const places = [
    { label: "$(copy) Copy to Clipboard", toClipboard: true },
    { label: "$(save) Save to File…", toClipboard: false },
  ];
  const place = await vscode.window.showQuickPick(places, { ...STEP, placeHolder: "Where should it go?" });
  return place && { ...chosen, options, toClipboard: place.toClipboard };
}

async function chooseSql(suggested: string, memory: vscode.Memento): Promise<ExportOptions | undefined> {
  const last = memory.get<string>(LAST_DIALECT);
  const dialects = Object.entries(DIALECTS)
    .map(([name, { label }]) => ({ name, label, description: name === last ? "last used" : undefined }))
    .sort((a, b) => Number(b.name === last) - Number(a.name === last));
  const dialect = await vscode.window.showQuickPick(dialects, { ...STEP, placeHolder: "Choose a database" });
  if (!dialect) return undefined;
  void memory.update(LAST_DIALECT, dialect.name);
  const table = await vscode.window.showInputBox({
    ...STEP,
    prompt: "The table to score, such as customers or sales.customers.",
    value: suggested,
    validateInput: (text) => (text.trim() === "" ? "Type the table's name." : undefined),
  });
  return table === undefined ? undefined : { dialect: dialect.name, table: table.trim() };
}
