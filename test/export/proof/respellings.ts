import * as fc from "fast-check";
import Papa from "papaparse";
import { expect } from "vitest";
import { fitSaved, predictText } from "../../analysis/predict/portable";

const SEED = Number(process.env.SPLITLENS_SEED ?? 1);
const ROWS = 24;
const DAY = 86_400_000;

const iso = (moment) => new Date(moment).toISOString();
const local = (moment, minutes = 0) => iso(moment + minutes * 60_000).slice(0, 19);
const inLocale = (locale, options) => (value) => new Intl.NumberFormat(locale, options).format(value);
const dayIn = (locale, options = {}) => new Intl.DateTimeFormat(locale, { ...options, timeZone: "UTC" }).format;
const pair = (no, yes) => (truth) => (truth ? yes : no);
const moments = (step) => fc.integer({ min: 0, max: 2000 }).map((steps) => Date.UTC(2020, 0) + steps * step);

/**
 * Each kind of column: its values, and the ways that programs write them. A spelling that starts with ";" belongs to a
 * file with semicolons. `except` lists the pairs, fitted then given, in which no cell shows that anything has changed.
 * `blanks` has the spellings' missing values, and `read` and `override` are what the user tells the fit.
 */
const KINDS = {
  words: {
    values: fc.constantFrom("Two years", "One year", "Monthly", "Émile", "None of these"),
    spellings: { title: String, lower: (text) => text.toLowerCase(), upper: (text) => ` ${text.toUpperCase()}` },
  },
  booleans: {
    values: fc.boolean(),
    spellings: {
      pandas: pair("False", "True"),
      excel: pair("FALSE", "TRUE"),
      words: pair("No", "Yes"),
      digits: pair("0", "1"),
      postgres: pair("f", "t"),
    },
  },
  codes: {
    values: fc.constantFrom("01002", "02134", "07030", "10001", "30300"),
    spellings: {
      padded: String,
      whole: Number,
      float: (code) => Number(code).toFixed(1),
      wrapped: (code) => `="${code}"`,
    },
    fitted: ["padded"],
  },
  amounts: {
    values: fc.integer({ min: -200_000, max: 900_000 }).map((cents) => cents / 100),
    spellings: {
      plain: String,
      ";comma": (value) => String(value).replace(".", ","),
      dollars: inLocale("en-US", { style: "currency", currency: "USD" }),
      ";euros": inLocale("de-DE", { style: "currency", currency: "EUR" }),
    },
  },
  counts: {
    values: fc.integer({ min: 1, max: 9000 }),
    spellings: { plain: String, grouped: inLocale("en-US"), ";grouped": inLocale("de-DE") },
  },
  lengths: {
    values: fc.integer({ min: 1, max: 900 }),
    spellings: {
      metres: (value) => `${value} m`,
      plain: String,
      tight: (value) => `${value}m`,
      millimetres: (value) => `${value * 1000} mm`,
    },
    fitted: ["metres"],
  },
  ledger: {
    values: fc.integer({ min: -900, max: 900 }).map((tenths) => tenths / 10),
    spellings: {
      plain: String,
      accounting: inLocale("en-US", { style: "currency", currency: "USD", currencySign: "accounting" }),
      sides: (value) => `${Math.abs(value).toFixed(2)} ${value < 0 ? "DR" : "CR"}`,
    },
  },
  markers: {
    values: fc.integer({ min: 1, max: 90 }),
    spellings: { coded: String, float: (value) => value.toFixed(1) },
    blanks: { coded: "-9999", float: "-9999.0" },
    read: { missing: ["-9999"] },
  },
  grades: {
    values: fc.constantFrom("Low", "Middle", "High"),
    spellings: { title: String, upper: (text) => text.toUpperCase() },
    fitted: ["title"],
    override: { type: "category", order: ["Low", "Middle", "High"] },
  },
  durations: {
    values: fc.integer({ min: 1, max: 3000 }),
    spellings: {
      clock: (minutes) => `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, "0")}:00`,
      words: (minutes) => `${Math.floor(minutes / 60)}h ${minutes % 60}m`,
    },
    fitted: ["clock"],
  },
  shares: {
    values: fc.integer({ min: 0, max: 99 }),
    spellings: { percent: (points) => `${points}%`, fraction: (points) => points / 100, points: String },
    except: ["fraction points", "points fraction"],
  },
  days: {
    values: moments(DAY),
    spellings: {
      iso: (day) => iso(day).slice(0, 10),
      british: dayIn("en-GB"),
      american: dayIn("en-US"),
      ";german": dayIn("de-DE"),
      named: dayIn("en-US", { dateStyle: "medium" }),
    },
  },
  months: {
    values: fc.integer({ min: 0, max: 60 }).map((month) => Date.UTC(2020, month)),
    spellings: { month: (day) => iso(day).slice(0, 7), first: (day) => iso(day).slice(0, 10) },
  },
  moments: {
    values: moments(60_000),
    spellings: {
      plain: (moment) => local(moment).replace("T", " "),
      postgres: (moment) => `${local(moment).replace("T", " ")}+00`,
      basic: (moment) => `${local(moment, 60)}+0100`,
      extended: (moment) => `${local(moment, -210)}-03:30`,
      zulu: iso,
    },
    fitted: ["plain", "postgres"],
  },
};

let built;

/** For every kind and pair of spellings: a tree fitted on one, the same rows in the other, and each row's leaf. */
export function respeltCases() {
  return (built ??= build());
}

async function build() {
  const cases = [];
  for (const [kind, { values, spellings, blanks = {}, override, ...more }] of Object.entries(KINDS)) {
    const { fitted = Object.keys(spellings), except = [] } = more;
    const drawn = await fc.sample(values, { seed: SEED, numRuns: ROWS, unbiased: true });
    // Neighbouring values differ in class, so a value that is read wrongly reaches another leaf.
    const order = [...new Set(drawn)].sort((a, b) => (a < b ? -1 : 1));
    const classes = [...drawn.map((value) => `class ${order.indexOf(value) % 3}`), "missing", "missing"];
    const fileIn = (spelling, column) => {
      const cells = [...drawn.map((value) => String(spellings[spelling](value))), blanks[spelling] ?? "", ""];
      const delimiter = spelling.startsWith(";") ? ";" : ",";
      const records = [["row_no", column, "y"], ...cells.map((cell, at) => [at, cell, classes[at]])];
      return { delimiter, csv: `${Papa.unparse(records, { delimiter, newline: "\n" })}\n` };
    };
    for (const from of fitted) {
      for (const to of Object.keys(spellings).filter((to) => !except.includes(`${from} ${to}`))) {
        // Its own name for each column shows which case an error is about.
        const column = `x${cases.length}x`;
        const training = fileIn(from, column).csv;
        // Alone in a file, 1.200 needs its mark to be named.
        const read = { headerRow: 1, ...(from === ";grouped" && { decimal: "comma" }), ...more.read };
        if (override) read.types = [{ column, ...override }];
        const portable = await fitSaved(training, { target: "y", features: [column], read });
        const own = await predictText(portable, training);
        const leaves = own.column("leaf").map(Number);
        expect(new Set(leaves).size, `${kind} as ${from}`).toBeGreaterThan(1);
        cases.push({ title: `${kind}: ${from} to ${to}`, column, portable, leaves, ...fileIn(to, column) });
      }
    }
  }
  return cases;
}

/** The text that `write` exports for a case, or else why it would not. */
export function exported({ portable }, write) {
  try {
    return { code: write(portable) };
  } catch (error) {
    return { refusal: error.message };
  }
}

/**
 * Holds a scorer to the same leaves or an error that names the column, and gives the titles of the cases it refused.
 * @param outcomes For each case, its rows' leaves or an error's text.
 */
export function refusalsAmong(cases, outcomes) {
  const isRight = ({ column, leaves }, outcome) =>
    typeof outcome === "string" ? outcome.includes(column) : outcome.join() === leaves.join();
  expect(
    cases.flatMap((each, at) => (isRight(each, outcomes[at]) ? [] : `${each.title} gave ${outcomes[at]}`)),
  ).toEqual([]);
  return cases.filter((_, at) => typeof outcomes[at] === "string").map(({ title }) => title);
}

/** What no scorer may refuse: respelt categories, ISO 8601, plain numbers, and numbers in the fit's own spelling. */
export const ALWAYS_FOLLOWED =
  /^(words|booleans|codes|months|moments|markers|grades)|to (?:iso|metres|tight)$|^((?:counts|lengths|ledger).*|amounts: [^;]*) to plain$|^(amounts|shares): (\S+) to \4$/;
