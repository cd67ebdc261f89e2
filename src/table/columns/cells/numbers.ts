import type { ValueFormat } from "../../../model/column";
import type { DecimalMark } from "../../../model/read-options";
import { shiftPoint } from "../../../model/saved/units";
import { detach } from "../tally";
import { splitAttached, usualSpelling } from "./attachments";
import { convert } from "./measures";
import { noHints } from "./parse-hints";

const [PLUS, COMMA, MINUS, POINT, ZERO, E] = [..."+,-.0e"].map((character) => character.charCodeAt(0));
const LOWER_CASE = 0x20;
/** Up to this many digits make an exact double, so that one division by a power of ten rounds correctly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const CURRENCY = String.raw`(?:US|CA|AU|NZ|HK|[ACR])?\p{Sc}|(?:USD|EUR|GBP|JPY|CNY|INR|CHF|CAD|AUD)(?=\s|\)|$)`;
const SIGN = "[-+−–]";

function formattedPattern(decimal: string, group: string): RegExp {
  // The second grouping is India's: 12,34,567.
  const whole = String.raw`[1-9]\d{0,2}(?:[${group}'’\s]\d{3})+|[1-9]\d?(?:${group}\d\d)+${group}\d{3}|\d+`;
  return new RegExp(
    String.raw`^(\()?(${SIGN})?(?:(${CURRENCY}|(?:kr|Rs)\.?(?=\s))\s*)?(\(|${SIGN})?(?=${decimal}?\d)(${whole})?(?:${decimal}(\d*))?` +
      String.raw`([eE][-+]?\d+)?(\))?(?:\s*(%|${CURRENCY}|kr\.?|zł|Kč))?([-)])?$`,
    "u",
  );
}
const FORMATTED = { point: formattedPattern("\\.", ","), comma: formattedPattern(",", "\\.") };

const SIGN_UNIT = new RegExp(String.raw`^(?:%|${CURRENCY}|(?:kr|Rs)\.?|zł|Kč)$`, "u");

/** Whether a unit is one such as kg, and not a percent or currency sign, which is often left off. */
export function isWordUnit(unit: string): boolean {
  return !SIGN_UNIT.test(unit);
}

/** A marker that the user typed, with either decimal mark, whichever its column has. */
export function typedNumber(text: string): number {
  return Number(text.replace(/,(?!\d{3}$)/, "."));
}

/** Digits that would lose something as a number: leading zeros, or more than a double can hold. */
export function isCode(text: string): boolean {
  if (/^0\d+$/.test(text)) return true;
  if (text.length < 16 || !/^[-+]?(\d+|\d{1,3}([,.'’\s]\d{3})+)$/.test(text)) return false;
  const digits = text.replace(/\D/g, "");
  return String(Number(digits)) !== digits;
}

/** Lets a parser read numbers with something attached. */
export interface Attachments {
  /** The unit that others of its kind are converted to. */
  unit?: string;
  refusesOtherUnits?: boolean;
  /** Texts that the user called missing, whatever they look like. */
  except: string[];
}

/** Reads numbers written with one decimal mark, and remembers the units that it meets. */
export class NumberParser {
  readonly type = "number";
  readonly hints = noHints();
  private readonly mark: number;

  constructor(
    readonly name: DecimalMark,
    private readonly readsCodes: boolean,
    private readonly attachments?: Attachments,
  ) {
    this.mark = name === "point" ? POINT : COMMA;
  }

  /** A finite number other than negative zero, or NaN. */
  parse(cell: string): number {
    const value = parsePlain(cell, this.mark);
    if (value === value) {
      this.hints.hasUnitless ||= value !== 0;
      return value;
    }
    if (cell === "") return NaN;
    const text = cell.trim();
    if (text.length < cell.length) return this.parse(text);
    const formatted = this.parseFormatted(text);
    if (formatted === formatted) return formatted;
    // East Asian keyboards type full-width digits.
    if (/[０-９]/.test(text)) return this.parse(text.normalize("NFKC"));
    return this.attachments && !this.attachments.except.includes(text) ? this.parseAttached(text) : NaN;
  }

  private parseAttached(text: string): number {
    const plain = usualSpelling(text);
    if (plain !== undefined) return this.parse(plain);
    const parts = splitAttached(text);
    if (!parts) return NaN;
    const { number, nudge, places, isDebit, unit } = parts;
    const written = this.parseFormatted(number);
    if (written !== written) return NaN;
    const [digits, exponent = "0"] = number.split(/e/i);
    const decimals =
      (digits.split(String.fromCharCode(this.mark))[1]?.match(/^\d*/)![0].length ?? 0) - parseInt(exponent);
    const bounded = nudge === 0 ? written : shiftPoint(shiftPoint(written, decimals) + nudge, -decimals);
    const value = shiftPoint(isDebit ? 0 - Math.abs(bounded) : bounded, places);
    const { unit: wanted, refusesOtherUnits } = this.attachments!;
    const converted = unit === undefined || wanted === undefined ? NaN : convert(value, unit.trim(), wanted.trim());
    if (refusesOtherUnits && unit !== undefined && converted !== converted) return NaN;
    this.hints.attached ??= detach(text);
    if (unit === undefined) {
      this.hints.hasUnitless ||= value !== 0 && !/[%\p{Sc}]/u.test(number);
      return value;
    }
    const suffix = converted === converted ? wanted! : unit;
    if (!this.hints.units.has(suffix.trim())) this.hints.units.set(suffix.trim(), { suffix });
    return converted === converted ? converted : value;
  }

  private parseFormatted(text: string): number {
    const match = FORMATTED[this.name].exec(text);
    if (!match || (!this.readsCodes && isCode(text))) return NaN;
    const [, open = "", sign = "", prefix, inner = "", whole = "0", fraction = "", exponent = "", close = ""] = match;
    const [suffix, last = ""] = match.slice(9);
    const marks = open + sign + inner + close + last;
    if (marks !== "()" && (marks.length > 1 || marks === "(" || marks === ")")) return NaN;
    const size = Number(`${whole.replace(/\D/g, "")}.${fraction}${exponent}`);
    if (size === Infinity) return NaN;
    const unit = prefix ?? suffix;
    const { units } = this.hints;
    if (unit && !units.has(unit)) units.set(unit, formatOf(prefix, suffix));
    return marks === "" || marks === "+" ? size : 0 - size;
  }
}

function formatOf(prefix: string | undefined, suffix: string | undefined): ValueFormat {
  return prefix ? { prefix: prefix.replace(/[a-z.]$/i, "$& ") } : { suffix: suffix!.replace(/^\p{L}/u, " $&") };
}

/** Exactly what `Number` gives for a sign, digits and one decimal mark, but faster. NaN for anything else. */
function parsePlain(cell: string, mark: number): number {
  const length = cell.length;
  if (length === 0) return NaN;
  if (length > EXACT_DIGITS + 2) return parseLong(cell, mark);
  const first = cell.charCodeAt(0);
  // Signs come at random, so a branch on them would often be mispredicted.
  const isNegative = +(first === MINUS);
  const start = isNegative | +(first === PLUS);
  let mantissa = 0;
  let markAt = -1;
  for (let index = start; index < length; index++) {
    const code = cell.charCodeAt(index);
    if (code >= ZERO && code <= ZERO + 9) mantissa = mantissa * 10 + (code - ZERO);
    else if (code === mark && markAt < 0) markAt = index;
    else return (code | LOWER_CASE) === E ? parseLong(cell, mark) : NaN;
  }
  const digits = length - start - (markAt < 0 ? 0 : 1);
  if (digits === 0) return NaN;
  if (markAt < 0) {
    // These may be codes.
    if (digits > EXACT_DIGITS || (first === ZERO && digits > 1)) return NaN;
  } else if (digits > EXACT_DIGITS) {
    return parseLong(cell, mark);
  } else {
    mantissa /= POWERS_OF_TEN[length - 1 - markAt];
  }
  return mantissa * (1 - 2 * isNegative) + 0;
}

/** A number with a decimal mark and many digits or an exponent. The mark rules out codes and hexadecimal. */
function parseLong(cell: string, mark: number): number {
  if (cell.includes(".") !== (mark === POINT) || (mark === COMMA && !cell.includes(","))) return NaN;
  const value = Number(mark === POINT ? cell : cell.replace(",", "."));
  return Number.isFinite(value) ? value + 0 : NaN;
}
