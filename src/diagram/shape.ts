import { oneLine } from "../wording/format";
import { INK, SOFT_INK } from "./palette";

/** A piece of SVG. Its text is escaped when it is written. */
export interface Shape {
  tag: "g" | "rect" | "circle" | "line" | "text" | "tspan";
  attrs: Record<string, string | number | undefined>;
  children?: (Shape | string)[];
}

export interface Size {
  width: number;
  height: number;
}

/** Shapes whose top left corner is the origin. */
export interface Picture extends Size {
  shapes: Shape[];
}

export interface TextStyle {
  size: number;
  weight: number;
  soft?: boolean;
}

/** The font of a drawing, and how wide text is in it. */
export interface Font {
  family: string;
  measure(text: string, style: TextStyle): number;
}

export function textShape(content: string | Shape[], style: TextStyle, attrs: Shape["attrs"]): Shape {
  const ink = style.soft ? { class: "soft-ink", fill: SOFT_INK } : { class: "ink", fill: INK };
  return {
    tag: "text",
    attrs: { ...ink, "font-size": style.size, "font-weight": String(style.weight), "xml:space": "preserve", ...attrs },
    children: typeof content === "string" ? [content] : content,
  };
}

const graphemes = new Intl.Segmenter("en", { granularity: "grapheme" });
/** More than any card can show. It keeps a huge cell from being measured. */
const MAX_LETTERS = 300;

/** Breaks text into lines, after spaces and separators where it can. What does not fit ends in an ellipsis. */
export function wrap(text: string, font: Font, style: TextStyle, width: number, maxLines: number): string[] {
  const fits = (line: string): boolean => font.measure(line.trimEnd(), style) <= width;
  const lines: string[] = [];
  let rest = oneLine(text.slice(0, MAX_LETTERS));
  while (!fits(rest)) {
    const isLast = lines.length === maxLines - 1;
    let head = "";
    for (const { segment } of graphemes.segment(rest)) {
      if (head && !fits(head + segment + (isLast ? "…" : ""))) break;
      head += segment;
    }
    if (isLast) return [...lines, `${head}…`];
    const line = /^.{3,}(?:[\s_/]|(?<=\p{L})-|\p{Ll}(?=\p{Lu}))/u.exec(head)?.[0] ?? head;
    lines.push(line);
    rest = rest.slice(line.length);
  }
  return [...lines, rest];
}
