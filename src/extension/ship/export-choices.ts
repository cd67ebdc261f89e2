import * as vscode from "vscode";
import { EXPORT_FORMATS, type ExportOptions, type FormatName } from "../../export/formats";
import { DIALECTS } from "../../export/sql/dialects";

const TITLE = "Export Tree";
const LAST_DIALECT = "lastDialect";

/** The command line has no PNG, since it takes a browser to draw one. */
export type Format = FormatName | "png";

const FORMATS = { ...EXPORT_FORMATS, png: { label: "PNG picture", extension: "png" } };
const USES: Record<Format, string> = {
  png: "For slides and chat",
  svg: "Sharp at any size",
  html: "One offline file, with figures on hover",
  mermaid: "For Markdown",
  text: "Every rule, with its figures",
  sql: "Scores a table in a database",
  python: "A predict function with no dependencies",
  typescript: "A predict function with no imports",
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
  const formats = (Object.keys(USES) as Format[]).map((format) => {
    const { label, extension } = FORMATS[format];
    return { format, label, extension, description: USES[format] };
  });
  const chosen = await vscode.window.showQuickPick(formats, { title: TITLE, placeHolder: "Choose a format" });
  const options = chosen && (chosen.format === "sql" ? await chooseSql(table, memory) : {});
  if (!chosen || !options) return undefined;
  const places = [
    { label: "$(copy) Copy to Clipboard", toClipboard: true },
    { label: "$(save) Save to File…", toClipboard: false },
  ];
  const place = await vscode.window.showQuickPick(places, { title: TITLE, placeHolder: "Where should it go?" });
  return place && { ...chosen, options, toClipboard: place.toClipboard };
}

async function chooseSql(suggested: string, memory: vscode.Memento): Promise<ExportOptions | undefined> {
  const last = memory.get<string>(LAST_DIALECT);
  const dialects = Object.entries(DIALECTS)
    .map(([name, { label }]) => ({ name, label, description: name === last ? "last used" : undefined }))
    .sort((a, b) => Number(b.name === last) - Number(a.name === last));
  const dialect = await vscode.window.showQuickPick(dialects, { title: TITLE, placeHolder: "Choose a database" });
  if (!dialect) return undefined;
  void memory.update(LAST_DIALECT, dialect.name);
  const table = await vscode.window.showInputBox({
    title: TITLE,
    prompt: "The table to score, such as customers or sales.customers.",
    value: suggested,
    validateInput: (text) => (text.trim() === "" ? "Type the table's name." : undefined),
  });
  return table === undefined ? undefined : { dialect: dialect.name, table: table.trim() };
}
