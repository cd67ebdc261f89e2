import { InvalidArgumentError, Option, type Command } from "commander";
import { readOptionsSchema, type ColumnOverride, type ReadOptions } from "../model/read-options";
import { formatList, parseList } from "../wording/list";
import type { Remedy } from "../protocol/errors";
import { parseOptions } from "../protocol/options";

type TypeFlag = Omit<ColumnOverride, "type"> & { type: string };

/** What commander makes of the flags that `addReadOptions` adds, and of `--seed` and `--threads`. */
export interface ReadFlags {
  delimiter?: string;
  quotes?: string;
  sheet?: string;
  literal?: string[];
  encoding?: string;
  headerRow?: number;
  header?: boolean;
  missing?: string[];
  dateOrder?: string;
  decimal?: string;
  type?: TypeFlag[];
  datePattern?: TypeFlag[];
  order?: TypeFlag[];
  sample?: number;
  seed?: number;
  threads?: number;
}

export function addReadOptions(command: Command): Command {
  return command
    .optionsGroup("Reading the file (worked out from it unless given):")
    .option("--sheet <name>", "the sheet of a workbook")
    .option("--delimiter <character>", "the character between cells, or tab", parseDelimiter)
    .option("--quotes <style>", "doubled, backslash or none: how a quote inside a cell is written")
    .option("--encoding <name>", "such as utf-8, utf-16le or windows-1252")
    .option("--header-row <line>", "the line that has the column names, from 1", Number)
    .option("--no-header", "the file has no column names")
    .option("--missing <list>", "comma-separated spellings of a missing value, replacing the usual ones", addListed)
    .option("--date-order <order>", "dmy, mdy or ymd, for dates such as 01/02/03")
    .option("--decimal <mark>", "point or comma, for numbers such as 1,234")
    .option("--type <name=type>", "read a column as number, category or date; repeatable", addType)
    .option("--date-pattern <name=pattern>", "read a column as dates such as ddMMMyyyy:HH:mm; repeatable", addPattern)
    .option("--order <name=list>", "put a column's categories in order, from the lowest; repeatable", addOrder)
    .option("--literal <list>", "take rows (subtotals), markers (-999) or cells (5 kg) as they stand", addListed)
    .option("--sample <rows>", "use only this many rows, drawn at random", Number);
}

export function threadsOption(): Option {
  return new Option("--threads <count>", "threads for a large file; one per core, up to 16, unless given")
    .argParser(parseThreads)
    .helpGroup("Options:");
}

export function readOptionsFrom(flags: ReadFlags): ReadOptions {
  const types = [flags.type, flags.datePattern, flags.order].flatMap((given) => given ?? []);
  const options = {
    delimiter: flags.delimiter,
    quotes: flags.quotes,
    sheet: flags.sheet,
    literal: flags.literal,
    encoding: flags.encoding,
    headerRow: flags.header === false ? 0 : flags.headerRow,
    missing: flags.missing,
    dateOrder: flags.dateOrder,
    decimal: flags.decimal,
    types: types.length > 0 ? types : undefined,
    sample: flags.sample,
    sampleSeed: flags.sample === undefined ? undefined : flags.seed,
  };
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return parseOptions(readOptionsSchema, Object.fromEntries(given));
}

/** Ends a message with the flags for what it suggests. */
export function withFlags({ message, remedy }: { message: string; remedy?: Remedy }): string {
  if (!remedy) return message;
  const flags = Object.entries(remedy).map(([option, value]) => {
    const flag = `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (option === "types" && value === null) return "--date-pattern NAME=PATTERN";
    if (option === "types") return remedy.types!.map(({ column, type }) => `--type ${shellWord(`${column}=${type}`)}`);
    if (option === "headerRow" && value === 0) return "--no-header";
    if (option === "percent" && value === null) return `${flag} fraction or ${flag} points`;
    return value === null || value === true
      ? flag
      : `${flag}${String(value).startsWith("-") ? "=" : " "}${shellWord(Array.isArray(value) ? formatList(value as string[]) : String(value))}`;
  });
  return `${message.slice(0, -1)} (${flags.flat().join(", ")}).`;
}

function shellWord(text: string): string {
  if (/^[\p{L}\p{N}_=.,/-]+$/u.test(text)) return text;
  // Every shell knows double quotes, but some expand these characters inside them.
  return /["$`\\!]/.test(text) ? `'${text.replaceAll("'", "'\\''")}'` : `"${text}"`;
}

function parseDelimiter(text: string): string {
  return /^(tab|\\t)$/i.test(text) ? "\t" : text;
}

function parseThreads(text: string): number {
  if (!/^[1-9]\d?$/.test(text)) throw new InvalidArgumentError("Give a whole number from 1 to 99.");
  return Number(text);
}

/** A list is one CSV record, so that an item with a comma in it can be quoted. */
function addListed(list: string, earlier: string[] = []): string[] {
  return [...earlier, ...parseList(list)];
}

function addType(text: string, earlier: TypeFlag[] = []): TypeFlag[] {
  // A column's name may itself hold an equals sign.
  const equals = text.lastIndexOf("=");
  if (equals < 0) throw new InvalidArgumentError("Write it as NAME=TYPE, such as zip=category.");
  return [...earlier, { column: text.slice(0, equals), type: text.slice(equals + 1) }];
}

function addPattern(text: string, earlier: TypeFlag[] = []): TypeFlag[] {
  const [column, pattern] = splitAtEquals(text, "NAME=PATTERN, such as day=ddMMMyyyy");
  return [...earlier, { column, type: "date", pattern }];
}

function addOrder(text: string, earlier: TypeFlag[] = []): TypeFlag[] {
  const [column, list] = splitAtEquals(text, "NAME=A,B,C, such as size=small,medium,large");
  return [...earlier, { column, type: "category", order: parseList(list) }];
}

/** At the first equals sign, since a category may have one, as <=50K does. */
function splitAtEquals(text: string, form: string): [string, string] {
  const equals = text.indexOf("=");
  if (equals < 0) throw new InvalidArgumentError(`Write it as ${form}.`);
  return [text.slice(0, equals), text.slice(equals + 1)];
}
