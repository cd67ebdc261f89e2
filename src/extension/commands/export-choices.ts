import * as vscode from "vscode";
import type { ExportOptions, FormatName } from "../../export/formats";
import type { ShownView } from "../../protocol/picture";
import { SCORERS } from "../../export/scorers";
import { DIALECTS } from "../../export/sql/dialects";
import type { Reading } from "../../model/saved/reading";
import { unitOf } from "../../model/saved/units";
import type { Imported } from "../../model/imported";
import { InputError } from "../../protocol/errors";
import { wordEnsembleExport } from "../../wording/ensemble";

/** A panel takes the focus a moment after its title bar is clicked, and a table name may have to be looked up. */
const STEP = { title: "Export Tree", ignoreFocusOut: true };
const LAST_DIALECT = "lastDialect";

/** The command line has no PNG, since it takes a browser to draw one. */
export type Format = Exclude<FormatName, "json"> | "png";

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

const WHERE = { ...STEP, placeHolder: "Where should it go?" };
const PLACES: (vscode.QuickPickItem & { toClipboard?: boolean })[] = [
  { label: "$(copy) Copy to Clipboard", toClipboard: true },
  { label: "$(save) Save to File…", toClipboard: false },
];
const PICTURES = new Set<Format>(["png", "svg", "mermaid"]);

/** What the screen shows of a tree. */
export interface Screen {
  shown: ShownView | undefined;
  /** Whether that is all of it. */
  isWhole: boolean;
}

/** Resolves to undefined if the user backs out. */
export async function chooseExport(
  table: string,
  reading: Reading,
  screen: () => Promise<Screen>,
  memory: vscode.Memento,
  imported?: Imported,
): Promise<ExportChoice | undefined> {
  const formats = Object.entries(FORMATS).map(([format, item]) => ({ ...item, format: format as Format }));
  const chosen = await vscode.window.showQuickPick(formats, { ...STEP, placeHolder: "Choose a format" });
  if (!chosen) return undefined;
  if (imported && imported.kind !== "tree" && SCORERS.includes(chosen.format))
    throw new InputError(
      `${wordEnsembleExport(imported.count)} Summarise it with one tree and export that, or use Predict Another File.`,
    );
  if (PICTURES.has(chosen.format)) {
    const choice = await choosePicture(await screen());
    return choice && { ...chosen, ...choice };
  }
  const options = chosen.format === "sql" ? await chooseSql(table, memory) : {};
  if (!options) return undefined;
  const scale = SCORERS.includes(chosen.format) ? await choosePercent(reading) : {};
  if (!scale) return undefined;
  const place = await vscode.window.showQuickPick(PLACES, WHERE);
  return place && { ...chosen, options: { ...options, ...scale }, toClipboard: place.toClipboard! };
}

async function choosePercent({ columns }: Reading): Promise<ExportOptions | undefined> {
  const column = columns.find((each) => unitOf(each) === "%");
  if (!column) return {};
  const forms = [
    { label: "95%", description: "With its sign, as in the fitted file" },
    { label: "0.95", description: "As a fraction", percent: "fraction" as const },
    { label: "95", description: "In points", percent: "points" as const },
  ];
  const placeHolder = `How is 95% written in the "${column.name}" to be scored?`;
  const form = await vscode.window.showQuickPick(forms, { ...STEP, placeHolder });
  return form && { percent: form.percent };
}

/** A picture shows what the screen does. The other parts are one more choice, so that they cost the usual one no step. */
async function choosePicture({
  shown,
  isWhole,
}: Screen): Promise<Pick<ExportChoice, "options" | "toClipboard"> | undefined> {
  const parts = [
    ...(shown ? [{ label: "As shown", description: "With the folds and layout on screen", options: { shown } }] : []),
    { label: "For a slide", description: "As much as can be read at 1920×1080", options: {} },
    { label: "Whole tree", description: "Unfolded, however large that is", options: { whole: true } },
  ];
  const other = { label: "$(list-tree) Choose Another Part…", description: "The whole tree, or what a slide can hold" };
  let part: (typeof parts)[number] | undefined = parts[0];
  while (part) {
    const { label, options } = part;
    const places = PLACES.map((place) => ({ ...place, description: label }));
    const place = await vscode.window.showQuickPick<(typeof PLACES)[number]>(
      isWhole ? PLACES : [...places, other],
      WHERE,
    );
    if (!place) return undefined;
    if (place.toClipboard !== undefined) return { options, toClipboard: place.toClipboard };
    part = await vscode.window.showQuickPick(parts, { ...STEP, placeHolder: "Which part of the tree?" });
  }
  return undefined;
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
