const LANGUAGES = "en de de-AT fr es pt it nl sv da nb pl cs ro ru uk tr id".split(" ");
const SHORTEST_NAME = 3;
const DAY_MONTH_YEAR =
  /^(?:(\d\d?)(?:er|º)?[-/. ]+(?:de )?)?(\p{L}{3,12})[-/., ]+(?:del? )?((?:19|20)?\d\d)(?: ?[гр]\.?)?$/u;

/** Months from 0 by their names, whole or cut short. Null where a spelling stands for several. */
let months: Map<string, number | null> | undefined;

/** A day such as `15. März 2024` or `15 de marzo de 2024` as `15 Mar 2024`. */
export function inEnglish(day: string): string | undefined {
  const [, date, name, year] = DAY_MONTH_YEAR.exec(day) ?? [];
  // Without a day, two digits are too little to tell a year from a code.
  if (!name || (!date && year.length === 2)) return undefined;
  const month = (months ??= listMonths()).get(plain(name)) ?? undefined;
  if (month === undefined) return undefined;
  return [date, new Date(Date.UTC(2000, month)).toUTCString().slice(8, 11), year].join(" ").trim();
}

function listMonths(): Map<string, number | null> {
  // Excel's German abbreviation is the one in common use that no name starts with.
  const found = new Map<string, number | null>([["mrz", 2]]);
  for (const language of LANGUAGES) {
    // Some languages inflect a month that follows a day.
    for (const form of [{ month: "long" }, { month: "long", day: "numeric" }, { month: "short" }] as const) {
      const format = new Intl.DateTimeFormat(language, { ...form, timeZone: "UTC" });
      for (let month = 0; month < 12; month++) {
        const name = plain(format.formatToParts(Date.UTC(2000, month)).find(({ type }) => type === "month")!.value);
        for (let length = SHORTEST_NAME; length <= name.length; length++) {
          const start = name.slice(0, length);
          found.set(start, !found.has(start) || found.get(start) === month ? month : null);
        }
      }
    }
  }
  return found;
}

function plain(name: string): string {
  return name.toLowerCase().normalize("NFD").replace(/\P{L}/gu, "").replaceAll("ı", "i");
}
