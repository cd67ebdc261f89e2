import { BOOLEAN_PAIRS } from "../../../model/saved/categories";
import { shiftPoint } from "../../../model/saved/units";
import type { Variable } from "../../inputs";
import { caseOf, isMissing, listOf, refusal, type Cleaning } from "./steps";

/** A double, from a number or from text in the fit's spelling. */
export function cleanNumber(cleaning: Cleaning): string {
  const { variable, dialect, source, step } = cleaning;
  const { unit, binary, shifts } = variable;
  const isTyped = dialect.isNumber(source);
  const text = step(
    `CASE WHEN NOT (${isTyped}) THEN ${dialect.asText(binary ? (dialect.fromBit?.(source) ?? source) : source)} END`,
  );
  const bare = unit ? step(withoutUnit(cleaning, text, unit)) : text;
  const plain =
    variable.spelling === "comma" ? `REPLACE(REPLACE(${bare}, '.', ''), ',', '.')` : `REPLACE(${bare}, ',', '')`;
  const truths = binary ? [0, 1] : [];
  const words = (truth: number): string =>
    listOf(
      BOOLEAN_PAIRS.map((pair) => pair[truth]),
      dialect,
    );
  const hundredths = dialect.asNumber(dialect.concat([plain, "'e-2'"]));
  const value = caseOf(
    [
      `${isTyped} THEN ${dialect.asNumber(binary && dialect.booleanToText ? dialect.booleanToText(source) : source)}`,
      `${isMissing(cleaning, text)} THEN NULL`,
      ...truths.map((truth) => `LOWER(${text}) IN ${words(truth)} THEN ${truth}`),
      `NOT (${isNumberText(cleaning, bare, plain)})\n      THEN ${refusal(cleaning, "is not a number as it was spelt at the fit", text, "number")}`,
      shifts.signed !== shifts.unsigned && `${bare} <> ${text} THEN ${hundredths}`,
    ],
    dialect.asNumber(plain),
  );
  return checked(cleaning, value, unit ? `(${text} IS NULL OR ${bare} = ${text})` : "");
}

function withoutUnit({ variable, dialect }: Cleaning, text: string, unit: string): string {
  if (variable.format?.prefix) return dialect.asText(`REPLACE(${text}, ${dialect.text(unit)}, '')`);
  // Only the end may go: without every m, 500 mm would pass for 500 m.
  return dialect.asText(`REPLACE(${dialect.concat([text, "' '"])}, ${dialect.text(`${unit} `)}, ' ')`);
}

/** The query compares numbers as they are written without a percent sign, so the thresholds move instead. */
export function numberLiteral(value: number, { shifts }: Variable, number: (value: number) => string): string {
  return number(shiftPoint(value, -shifts.unsigned));
}

/** Blanks markers and infinities, and refuses a number that a loader or an exporter may have changed. */
function checked(cleaning: Cleaning, value: string, hasNoUnit: string): string {
  const { variable, dialect, source } = cleaning;
  const { missingValues = [], largestFraction, thousandsBelow } = variable;
  if (!dialect.isFinite && missingValues.length === 0 && largestFraction === undefined && !thousandsBelow) return value;
  const x = cleaning.step(value);
  const refuse = (fault: string): string =>
    `\n      THEN ${refusal(cleaning, fault, dialect.asText(source), "number")}`;
  return caseOf(
    [
      dialect.isFinite && `NOT (${dialect.isFinite(x)}) THEN NULL`,
      missingValues.length > 0 && `${x} IN (${missingValues.map(dialect.number).join(", ")}) THEN NULL`,
      largestFraction !== undefined &&
        `${hasNoUnit} AND ${x} <> 0 AND ABS(${x}) <= ${dialect.number(largestFraction)}` +
          refuse("may be a fraction, so export with --percent fraction or points"),
      thousandsBelow !== undefined &&
        `ABS(${x}) > 1 AND ABS(${x}) < ${thousandsBelow} AND ${x} <> ${dialect.floorName ?? "FLOOR"}(${x})` +
          refuse("had whole numbers, so this may be misread thousands"),
    ],
    x,
  );
}

/** Whether text is a number with the fit's decimal mark, and with the other mark only between thousands. */
function isNumberText({ variable, dialect }: Cleaning, text: string, plain: string): string {
  const comma = variable.spelling === "comma";
  const [decimal, group] = comma ? [",", "[.]"] : ["[.]", ","];
  const matches = (pattern: string): string => dialect.matches(text, pattern);
  const isClear = variable.takesLoneGroup ? "" : ` AND (NOT ${matches(group)} OR ${matches(`${group}.*[.,]`)})`;
  if (!dialect.convertsToNumber) {
    const whole = `([0-9]+|[1-9][0-9]{0,2}(${group}[0-9]{3})+)`;
    return matches(`^[-+]?(${whole}(${decimal}[0-9]*)?|${decimal}[0-9]+)([eE][-+]?[0-9]+)?$`) + isClear;
  }
  // A space at each end stands for the anchors, which halves the patterns.
  const padded = dialect.concat(["' '", text, "' '"]);
  const after = ["[^0-9]", "[0-9][^0-9]", "[0-9]{2}[^0-9]", "[0-9]{4}"].map((rest) => group + rest);
  const before = ["[^0-9]", "[0-9]{4}", "[ +-]0.*", `[${comma ? "," : "."}eE].*`].map((start) => start + group);
  const misplaced = [...after, ...before].map((pattern) => dialect.matches(padded, pattern));
  return (
    `${dialect.convertsToNumber(plain)}${isClear}\n` +
    `      AND NOT (${matches(group)} AND (\n        ${misplaced.join("\n        OR ")}))`
  );
}
