/** Text with one of these is spelled in escapes or hex, so that no client or SQL mode can read it differently. */
export const DELICATE = /[\p{Cc}\p{Cf}\u00a0\u2028\u2029\\]/u;

export function enclosed(text: string, open: string, close: string = open): string {
  return open + text.replaceAll(close, close + close) + close;
}

export function quotedText(text: string): string {
  return enclosed(text, "'");
}

/** A string in which backslash escapes work. `$` is escaped since Spark expands `${…}` anywhere. */
export function escapedText(text: string, quote: string = "'"): string {
  const escaped = text.replace(/[\p{Cc}\u00a0\u1680\u2000-\u200f\u2028-\u202f\u205f\u3000\ufeff\\'`$]/gu, (mark) =>
    mark === "\\" || mark === quote ? `\\${mark}` : `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
  return quote + escaped + quote;
}

export function hexOf(bytes: Iterable<number>): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function utf8Hex(text: string): string {
  return hexOf(new TextEncoder().encode(text));
}

/** With an exponent, a literal is a double rather than a decimal, whose conversion may be off in the last bit. */
export function doubleLiteral(value: number): string {
  const text = String(value).replace("e+", "e");
  return text.includes("e") ? text : `${text}e0`;
}

/** SQLite may round a decimal the wrong way if it is near halfway between doubles. Such a one becomes exact arithmetic. */
export function sqliteNumber(value: number): string {
  if (Number.isSafeInteger(value)) return `${value}.0`;
  if (isFarFromHalfway(value)) return String(value).replace("e+", "e");
  let [whole, power] = [value, 0];
  for (; !Number.isInteger(whole); power--) whole *= 2;
  for (; !Number.isSafeInteger(whole); power++) whole /= 2;
  let product = `CAST(${whole} AS REAL)`;
  for (let left = Math.abs(power); left > 0; left -= 62)
    product += ` ${power < 0 ? "/" : "*"} (1 << ${Math.min(left, 62)})`;
  return `(${product} /* ${value} */)`;
}

function isFarFromHalfway(value: number): boolean {
  const [significand, exponent] = value.toExponential().split("e");
  const power = Number(exponent) - (significand.split(".")[1]?.length ?? 0);
  const digits = BigInt(significand.replace(".", ""));
  const staysIfNudged = (nudge: bigint): boolean => Number(`${digits * (10n ** 18n + nudge)}e${power - 18}`) === value;
  return Math.abs(value) < 1e15 && power >= -22 && staysIfNudged(2n) && staysIfNudged(-2n);
}
