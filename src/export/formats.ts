import type { PortableTree } from "../model/saved/portable-tree";

export interface ExportOptions {
  /** For SQL: a key of `DIALECTS`, or another of its names. */
  dialect?: string;
  /** For SQL: the table to score. Dots part a schema from its table, except inside double quotes. */
  table?: string;
}

export interface ExportFormat {
  label: string;
  /** Without the dot. */
  extension: string;
  /** Rejects with an `InputError` if the tree is past the format's limits. */
  write(portable: PortableTree, options: ExportOptions): Promise<string>;
}

function format(label: string, extension: string, write: ExportFormat["write"]): ExportFormat {
  return { label, extension, write };
}

/** Every export. Each is imported on use, since starting Mermaid costs more than fitting a small table. */
export const EXPORT_FORMATS = {
  text: format("Text rules", "txt", async ({ tree }) => (await import("./text")).toText(tree)),
  mermaid: format("Mermaid", "mmd", async ({ tree }) => (await import("./mermaid")).toMermaid(tree)),
  svg: format("SVG picture", "svg", async ({ tree }) => (await import("./svg")).toSvg(tree)),
  html: format("Web page", "html", async ({ tree }) => (await import("./html/page")).toHtml(tree)),
  sql: format("SQL", "sql", async (portable, options) => (await import("./sql/query")).toSql(portable, options)),
  python: format("Python", "py", async (portable) => (await import("./code/python")).toPython(portable)),
  typescript: format("TypeScript", "ts", async (portable) =>
    (await import("./code/typescript")).toTypeScript(portable),
  ),
};

/** The table that SQL scores unless another is named: the data file's name, as one identifier. */
export function tableNameOf(dataPath: string): string {
  return dataPath.replace(/^.*\/|(?<=[^/])\.[^./]*$/g, "").replaceAll(".", "_");
}

export type FormatName = keyof typeof EXPORT_FORMATS;
