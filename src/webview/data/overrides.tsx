import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Dialect } from "../../protocol/data-profile";
import type { DateOrder, DecimalMark, LiteralPart, QuoteStyle, ReadOptions } from "../../model/read-options";
import { formatList, parseList } from "../../wording/list";
import type { Session } from "../session";
import { IconButton, NumberField, SelectField, type SelectOption } from "../ui/controls";
import { changed, withoutLiteral, withType } from "./change-reading";

const DELIMITERS = { ",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "space", ":": "colon" };
const ENCODINGS = {
  "utf-8": "UTF-8",
  "utf-16le": "UTF-16 LE",
  "utf-16be": "UTF-16 BE",
  "windows-1252": "Windows-1252",
  "windows-1250": "Windows-1250, Central European",
  "windows-1251": "Windows-1251, Cyrillic",
  "windows-1253": "Windows-1253, Greek",
  "windows-1254": "Windows-1254, Turkish",
  "windows-1255": "Windows-1255, Hebrew",
  "windows-1256": "Windows-1256, Arabic",
  "windows-1257": "Windows-1257, Baltic",
  "iso-8859-2": "ISO 8859-2",
  "iso-8859-15": "ISO 8859-15",
  macintosh: "Mac Roman",
  "koi8-r": "KOI8-R",
  shift_jis: "Shift JIS",
  "euc-jp": "EUC-JP",
  gb18030: "GB 18030",
  big5: "Big5",
  "euc-kr": "EUC-KR",
};
const DATE_ORDERS: Record<DateOrder, string> = { dmy: "day first", mdy: "month first", ymd: "year first" };
const DECIMAL_MARKS: Record<DecimalMark, string> = { point: "point", comma: "comma" };

const QUOTES: Record<QuoteStyle, string> = { doubled: 'doubled ("")', backslash: 'backslash (\\")', none: "none" };
const LITERAL: Record<LiteralPart, string> = {
  rows: "subtotals and headings as rows",
  markers: "markers as numbers",
  cells: "cells as written",
};

type Listed = "sheet" | "delimiter" | "quotes" | "encoding" | "dateOrder" | "decimal";

/** The settings for reading the file. Each shows what was worked out until the user sets it. */
export function Overrides({ session, dialect }: { session: Session; dialect?: Dialect }): JSX.Element {
  const read = session.read.value;
  const set = (change: ReadOptions): void => session.reread(changed(read, change));
  const auto = (option: keyof ReadOptions, found: string | number | undefined): string =>
    found === undefined || read[option] !== undefined ? "auto" : `auto: ${found}`;
  const select = (label: string, hint: string, option: Listed, names: Record<string, string>): JSX.Element => {
    const [given, found] = [read[option], option === "quotes" ? undefined : dialect?.[option]];
    const choices: SelectOption<string | undefined>[] = [
      { value: undefined, label: auto(option, found && (names[found] ?? found)) },
      ...Object.entries({ ...(given && { [given]: given }), ...names }).map(([value, label]) => ({ value, label })),
    ];
    return <SelectField {...{ label, hint, choices }} value={given} onChange={(value) => set({ [option]: value })} />;
  };
  // A file that cannot be read has no dialect, and then every override is offered.
  const format = dialect?.format ?? (read.sheet === undefined ? "csv" : "xlsx");
  const sheets = Object.fromEntries((dialect?.sheets ?? []).map((name) => [name, name]));
  return (
    <>
      <div class="overrides" role="group" aria-label="How the file is read">
        {format === "xlsx" && select("Sheet", "The sheet that has the table", "sheet", sheets)}
        {format === "csv" && select("Delimiter", "The character between cells", "delimiter", DELIMITERS)}
        {format === "csv" && select("Quotes", "How a quote inside a quoted cell is written", "quotes", QUOTES)}
        {format === "csv" && (
          <div class={dialect?.textSample && "with-sample"}>
            {select("Encoding", "Change it if letters look wrong", "encoding", ENCODINGS)}
            {dialect?.textSample && (
              <samp aria-label="Text in this encoding" title={dialect.textSample}>
                {dialect.textSample}
              </samp>
            )}
          </div>
        )}
        {format !== "parquet" && (
          <NumberField
            label="Header row"
            hint={`The ${format === "csv" ? "line" : "row"} that has the column names, or 0 if there is none`}
            value={read.headerRow}
            placeholder={auto("headerRow", dialect && (dialect.headerRow || "none"))}
            min={0}
            onChange={(headerRow) => set({ headerRow })}
          />
        )}
        <MissingField
          value={read.missing}
          placeholder={auto("missing", dialect?.missing.join(", ") || undefined)}
          onChange={(missing) => set({ missing })}
        />
        {select("Date order", "For dates such as 01/02/03", "dateOrder", DATE_ORDERS)}
        {select("Decimal mark", "For numbers such as 1,234", "decimal", DECIMAL_MARKS)}
        <NumberField
          label="Sample size"
          hint="Use only this many rows, drawn at random"
          value={read.sample}
          placeholder="all rows"
          min={1}
          onChange={(sample) => set({ sample })}
        />
      </div>
      <GivenOverrides session={session} />
    </>
  );
}

interface MissingFieldProps {
  value?: string[];
  placeholder: string;
  onChange: (value: string[] | undefined) => void;
}

function MissingField({ value, placeholder, onChange }: MissingFieldProps): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const text = value ? formatList(value, ", ") : "";
  // Set only when it changes, so that a render never undoes typing.
  useLayoutEffect(() => {
    input.current!.value = text;
  }, [text]);
  const commit = (list: string): void => onChange(list.trim() ? parseList(list) : undefined);
  return (
    <label class="field" title="Separate them with commas. They replace the usual ones; a blank is always missing">
      <span>Missing values</span>
      <input
        ref={input}
        type="text"
        placeholder={placeholder}
        onChange={(event) => commit(event.currentTarget.value)}
      />
    </label>
  );
}

/** The ways back. Types are listed here since their columns may be on another page, or gone from the file. */
function GivenOverrides({ session }: { session: Session }): JSX.Element | null {
  const read = session.read.value;
  const { busy, table } = session.state.value;
  const isUnapplied = session.unappliedRead.value && table && !busy;
  if (!isUnapplied && Object.values({ ...read, sheet: undefined }).every((value) => value === undefined)) return null;
  return (
    <div class="given-overrides">
      {isUnapplied && (
        <p>
          These settings are not applied: the table below is still read as before.{" "}
          <button class="link" onClick={() => session.forgetUnappliedRead()}>
            Go back
          </button>
        </p>
      )}
      {read.types?.map(({ column, type, pattern, order }) => (
        <span class="type-override">
          {column} as {order ? "ordered categories" : pattern ? `dates in ${pattern}` : type}
          <IconButton
            icon="close"
            label={`Work out the type of ${column}`}
            onClick={() => session.reread(withType(read, column, undefined))}
          />
        </span>
      ))}
      {read.literal?.map((part) => (
        <span class="type-override">
          {LITERAL[part]}
          <IconButton
            icon="close"
            label={`Stop reading ${LITERAL[part]}`}
            onClick={() => session.reread(withoutLiteral(read, part))}
          />
        </span>
      ))}
      <button class="link" onClick={() => session.reread({ sheet: read.sheet })}>
        Reset all to auto
      </button>
    </div>
  );
}
