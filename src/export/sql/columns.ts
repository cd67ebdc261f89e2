import { foldCase } from "../../model/saved/categories";
import { comparable, type Variable } from "../inputs";
import type { Test } from "../if-else-chain";
import type { Dialect, MomentKind } from "./dialect";

/** The only letter whose lower case is two characters. */
const DOTTED_I = "İ";
const LAST_CASED_LETTER = 0x1e943;
/** Digits that a spreadsheet may have wrapped as ="007". */
const CODE = /^0\d+$|^\d{16,}$/;

let otherCases: Map<string, string[]> | undefined;

/** The letters that fold to this one. */
function casesOf(letter: string): string[] {
  if (!otherCases) {
    otherCases = new Map();
    for (let point = 0; point <= LAST_CASED_LETTER; point++) {
      const other = String.fromCodePoint(point);
      const folded = foldCase(other);
      if (folded !== other && other === other.normalize())
        otherCases.set(folded, [...(otherCases.get(folded) ?? []), other]);
    }
  }
  return otherCases.get(letter) ?? [];
}

/** One used column in SQL: how it is cleaned, once a row, and how a split tests it. */
export class SqlColumn {
  readonly name: string;
  private readonly input: string;
  private readonly hasCodes: boolean;

  constructor(
    private readonly variable: Variable,
    private readonly dialect: Dialect,
  ) {
    this.name = dialect.name(variable.id);
    this.input = `${dialect.inputName ?? "input"}.${this.name}`;
    this.hasCodes = variable.levels.some((level) => CODE.test(level));
  }

  /** The value as the reader would give it, with NULL for missing. */
  get value(): string {
    const { dialect, variable } = this;
    const { name, kind, missingValues } = variable;
    const x = `source.${dialect.name(name)}`;
    if (kind === "category") return this.category(x);
    const value = kind === "number" ? dialect.asNumber(x) : dialect.asMoment(x, kind);
    if (!missingValues?.length) return value;
    return `CASE WHEN ${value} NOT IN (${missingValues.map((marker) => this.literal(marker)).join(", ")}) THEN ${value} END`;
  }

  /** Alternatives, of which a row must meet one. None of them is true of NULL unless it says so. */
  alternatives({ values, takesMissing }: Test): string[] {
    const passing = [...this.present(values), ...(takesMissing ? [`${this.input} IS NULL`] : [])];
    return passing.length > 0 ? passing : ["1 = 0"];
  }

  private present(values: Test["values"]): string[] {
    const { input, dialect } = this;
    if (values === "none") return [];
    if (values === "all") return [`${input} IS NOT NULL`];
    if ("threshold" in values) return [`${input} ${values.above ? ">" : "<="} ${this.literal(values.threshold)}`];
    const not = values.except ? "NOT " : "";
    const spellings = this.spellingsOf(values.levels);
    const letters = spellings.map((spelling) => [...spelling]);
    const needsPatterns = (letter: string): boolean => letter > "~" && casesOf(letter).length > 0;
    if (dialect.matchesAny && this.variable.foldsCase && letters.some((word) => word.some(needsPatterns))) {
      const patterns = letters.map((word) =>
        word.map((letter) => [letter, ...(word[0] === " " ? [] : casesOf(letter))]),
      );
      return [`(${input} IS NOT NULL AND ${not}${dialect.matchesAny(input, patterns)})`];
    }
    return [`${input} ${not}IN (${spellings.map((spelling) => dialect.text(spelling)).join(", ")})`];
  }

  /** Few databases can normalise text, so accents are listed both composed and decomposed. */
  private writingsOf(level: string): string[] {
    return [...new Set([level, level.normalize("NFD"), ...(this.hasCodes ? [`="${level}"`] : [])])];
  }

  /** The cleaned values that stand for these categories. */
  private spellingsOf(levels: string[]): string[] {
    const { variable } = this;
    const writings = levels.flatMap((level) => (variable.keepCase.has(level) ? level : this.writingsOf(level)));
    return writings.map((writing) => comparable(writing, variable));
  }

  private category(x: string): string {
    const { dialect, variable } = this;
    const { missing, booleans, foldsCase } = variable;
    const hasSpaces = [...variable.levels, ...missing].some((each) => each.includes(" "));
    const text = hasSpaces ? `REPLACE(${dialect.asText(x)}, ${dialect.text("\u00a0")}, ' ')` : dialect.asText(x);
    const arms: string[] = [];
    if (booleans && dialect.isBoolean) {
      const [no, yes] = booleans.map((level) => dialect.text(comparable(level, variable)));
      const truth = `CASE CAST(${x} AS ${dialect.types.category}) WHEN 'true' THEN ${yes} WHEN 'false' THEN ${no} END`;
      arms.push(`WHEN ${dialect.isBoolean(x)} THEN ${truth}`);
    }
    const tokens = [...new Set(["", ...missing, ...(this.hasCodes ? ['=""'] : [])])];
    arms.push(
      `WHEN ${text}\n      NOT IN (${tokens.map((token) => dialect.text(token)).join(", ")})`,
      `THEN ${foldsCase ? this.foldedUnlessKept(text) : text}`,
    );
    return `CASE\n    ${arms.join("\n    ")}\n  END`;
  }

  private foldedUnlessKept(text: string): string {
    const { dialect, variable } = this;
    const arms = [...variable.keepCase].flatMap((level) =>
      this.writingsOf(level).map(
        (each) => `WHEN ${dialect.text(each)} THEN ${dialect.text(comparable(level, variable))}`,
      ),
    );
    return arms.length > 0 ? `CASE ${text} ${arms.join(" ")} ELSE ${this.folded(text)} END` : this.folded(text);
  }

  /** Folds just the letters that the categories have, since LOWER differs by database and locale. */
  private folded(text: string): string {
    const { dialect } = this;
    const letters = [...new Set(this.spellingsOf(this.variable.levels).join(""))].sort();
    const pairs = letters.flatMap((letter) => casesOf(letter).map((other) => [other, letter]));
    const dotted = foldCase(DOTTED_I);
    const undotted = [...dotted].every((letter) => letters.includes(letter))
      ? `REPLACE(${text}, ${dialect.text(DOTTED_I)}, ${dialect.text(dotted)})`
      : text;
    if (pairs.length === 0) return undotted;
    return dialect.translate(
      undotted,
      pairs.map(([from]) => from),
      pairs.map(([, to]) => to),
    );
  }

  private literal(value: number): string {
    const { kind } = this.variable;
    if (kind === "number") return this.dialect.number(value);
    // Dates are whole milliseconds, so rounding down changes no comparison.
    const [day, clock] = new Date(Math.floor(value)).toISOString().slice(0, -1).split("T");
    return this.dialect.moment(kind === "time" ? clock : `${day} ${clock}`, kind as MomentKind);
  }
}
