import type { PortableTree } from "../model/saved/portable-tree";
import type { SqlOptions } from "./sql/query";

/** Only SQL and code have options. */
export type ExportOptions = SqlOptions;

export type FormatName = "text" | "mermaid" | "svg" | "html" | "sql" | "python" | "typescript";

/** Rejects with an `InputError` if the tree is past the format's limits. */
type Writer = (portable: PortableTree, options: ExportOptions) => Promise<string>;

/** Every export. Each is imported on use, since starting Mermaid costs more than fitting a small table. */
export const EXPORT_FORMATS: Record<FormatName, Writer> = {
  text: async ({ tree }) => (await import("./text")).toText(tree),
  mermaid: async ({ tree }) => (await import("./mermaid")).toMermaid(tree),
  svg: async ({ tree }) => (await import("./svg")).toSvg(tree),
  html: async ({ tree }) => (await import("./html/page")).toHtml(tree),
  sql: async (portable, options) => (await import("./sql/query")).toSql(portable, options),
  python: async (portable, options) => (await import("./code/python")).toPython(portable, options),
  typescript: async (portable, options) => (await import("./code/typescript")).toTypeScript(portable, options),
};
