import { oneLine } from "../wording/format";
import { INK, SOFT_INK } from "./palette";

/** A piece of SVG. Its text is escaped when it is written. */
export interface Shape {
  tag: "g" | "rect" | "circle" | "line" | "path" | "text" | "tspan";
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

/** Text of at most some letters. It loses its middle, because similar names and questions differ at the end. */
export function shorten(text: string, most: number): string {
  if (text.length <= most) return text;
  const half = Math.floor(most / 2);
  const head = text.slice(0, half).replace(/[\ud800-\udbff]$/, "");
  return `${head}…${text.slice(-half).replace(/^[\udc00-\udfff]/, "")}`;
}

/**
 * Breaks text into lines, after spaces and separators where it can. If they cannot hold it, the last loses its middle.
 * @param endShare How much of that line the end of the text may take.
 */
export function wrap(
  text: string,
  font: Font,
  style: TextStyle,
  width: number,
  maxLines: number,
  endShare: number = 0.45,
): string[] {
  const fits = (line: string, room: number = width): boolean => font.measure(line.trimEnd(), style) <= room;
  const lines: string[] = [];
  let rest = oneLine(shorten(text, MAX_LETTERS));
  while (!fits(rest)) {
    const letters = Array.from(graphemes.segment(rest), ({ segment }) => segment);
    const isLast = lines.length === maxLines - 1;
    let ending = "";
    while (isLast && letters.length > 1 && fits(letters.at(-1) + ending, endShare * width))
      ending = letters.pop() + ending;
    if (isLast) ending = `…${ending}`;
    let head = "";
    for (const letter of letters) {
      if (head && !fits(head + letter + ending)) break;
      head += letter;
    }
    if (isLast) return [...lines, head + ending];
    const line = /^.{3,}(?:[\s_/]|(?<=\p{L})-|\p{Ll}(?=\p{Lu}))/u.exec(head)?.[0] ?? head;
    lines.push(line);
    rest = rest.slice(line.length);
  }
  return [...lines, rest];
}
