import { InputError } from "../../../protocol/errors";
import { DateParser, LONGEST_DATE, parseByPattern } from "./dates";
import { noHints } from "./parse-hints";

const [FIRST_MOMENT, END_OF_CALENDAR] = [Date.UTC(100, 0, 1), Date.UTC(10_000, 0, 1)];
const QUOTED = /'[^']*'/g;

/** Reads dates by a date-fns pattern that the user gave, and also in ISO 8601, as the tree shows them. */
export class PatternParser {
  readonly type = "date";
  readonly name = "pattern";
  readonly hints = noHints();
  private readonly iso = new DateParser("ymd", { order: false, type: false });
  private readonly pattern: string;

  constructor(private readonly given: string) {
    const letters = given.replace(QUOTED, "");
    if (letters.includes("%")) this.refuse("it takes letters, as in dd.MM.yyyy HH:mm, and no percent signs");
    if (/m/.test(letters) && /y/i.test(letters) && !/[ML]|DDD/.test(letters))
      this.refuse("it has no month. Write MM for the month, and mm for minutes");
    // To the library, YYYY is the week's year, DD the year's day and hh a 12-hour clock, which other tools do not mean.
    const hasHalves = /[abB]/.test(letters);
    this.pattern = given.replace(/'[^']*'|Y+|(?<!D)DD?(?!D)|h+/g, (token) => {
      if (token[0] === "h") return hasHalves ? token : token.toUpperCase();
      return token[0] === "'" ? token : token.toLowerCase();
    });
  }

  parse(cell: string): number {
    const text = cell.trim();
    if (text === "" || text.length > LONGEST_DATE) return NaN;
    try {
      const value = parseByPattern(text, this.pattern);
      if (value === value) return value >= FIRST_MOMENT && value < END_OF_CALENDAR ? value : NaN;
    } catch (error) {
      this.refuse(`${(error as Error).message}. Put plain letters in 'single quotes'`);
    }
    return /^\d{4}-\d\d-\d\d/.test(text) ? this.iso.parse(text) : NaN;
  }

  private refuse(reason: string): never {
    throw new InputError(`The date pattern ${this.given} is not valid: ${reason}.`);
  }
}
