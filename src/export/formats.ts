import type { PortableTree } from "../model/saved/portable-tree";
import { jsonTexts, withLineEnds } from "../runtime/text-pieces";
import type { PictureOptions } from "./picture-view";
import type { SqlOptions } from "./sql/query";

export type ExportOptions = SqlOptions & PictureOptions;

export type FormatName = "text" | "json" | "mermaid" | "svg" | "html" | "sql" | "python" | "typescript";

/** Rejects with an `InputError` if the tree is past the format's limits. */
type Writer = (portable: PortableTree, options: ExportOptions) => Promise<string>;

/** Every export. Each is imported on use, since starting Mermaid costs more than fitting a small table. */
export const EXPORT_FORMATS: Record<FormatName, Writer> = {
  text: async ({ tree }) => (await import("./text")).toText(tree),
  json: async ({ tree }) => JSON.stringify((await import("./json")).jsonOf(tree)),
  mermaid: async ({ tree }, options) => (await import("./mermaid")).toMermaid(tree, options),
  svg: async ({ tree }, options) => (await import("./svg")).toSvg(tree, options),
  html: async ({ tree }) => (await import("./html/page")).toHtml(tree),
  sql: async (portable, options) => (await import("./sql/query")).toSql(portable, options),
  python: async (portable, options) => (await import("./code/python")).toPython(portable, options),
  typescript: async (portable, options) => (await import("./code/typescript")).toTypeScript(portable, options),
};

/** An export in parts. Text and JSON have no limit on a tree's size, so they may be too long for one string. */
export async function exportTexts(
  format: FormatName,
  portable: PortableTree,
  options: ExportOptions,
): Promise<Iterable<string>> {
  if (format === "text") return withLineEnds((await import("./text")).textLines(portable.tree));
  if (format === "json") return jsonTexts((await import("./json")).jsonOf(portable.tree));
  return [await EXPORT_FORMATS[format](portable, options)];
}
