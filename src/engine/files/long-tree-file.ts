import { readText } from "../../table/csv/text";
import type { Source } from "../../table/source";

/**
 * Parses a tree file's nodes line by line, as it was written, for a file that is too long to be one string.
 * Undefined if the rest is longer than `longest` too. A line that is not a node stays in `text`, to be reported.
 */
export async function takeNodeLines(
  source: Source,
  longest: number,
): Promise<{ text: string; nodes: unknown[] } | undefined> {
  const nodes: unknown[] = [];
  let [text, unfinished, isInNodes] = ["", "", false];
  for await (const piece of readText(source, "utf-8")) {
    const lines = piece.text.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop()!;
    for (const line of lines) {
      const node: unknown = isInNodes ? nodeOn(line) : undefined;
      isInNodes = node !== undefined || (nodes.length === 0 && line.trim() === '"nodes": [');
      if (node === undefined) text += `${line}\n`;
      else nodes.push(node);
    }
    if (text.length + unfinished.length > longest) return undefined;
  }
  return { text: text + unfinished, nodes };
}

function nodeOn(line: string): unknown {
  try {
    return JSON.parse(line.slice(0, line.lastIndexOf("}") + 1));
  } catch {
    return undefined;
  }
}
