/** A band's first number, after any word or sign that opens it. */
const BAND =
  /^(?:(<|≤|under|below|less than|up to)|(>|over|above|more than))?[^\p{L}\d]*?(-?\d{1,3}(?:[,.'\s]\d{3})+(?!\d)|-?\d+(?:[.,]\d+)?)(k|m(?!\p{L}))?/iu;
/** A longer list is cut short wherever it is shown. */
const MOST_SORTED = 200;

/** Sorts bands such as `$50,000 - $99,999` by their numbers. Other categories keep their places. */
export function inBandOrder(levels: string[]): string[] {
  if (levels.length < 2 || levels.length > MOST_SORTED) return levels;
  const bands = levels.flatMap((level, place) => {
    const [, below, above, digits, size] = BAND.exec(level) ?? [];
    if (digits === undefined) return [];
    const number = Number(/^-?[1-9].*\D\d{3}$/.test(digits) ? digits.replace(/[^-\d]/g, "") : digits.replace(",", "."));
    const scale = size === undefined ? 1 : /k/i.test(size) ? 1e3 : 1e6;
    return { level, place, start: number * scale, side: below ? -1 : above ? 1 : 0 };
  });
  const sorted = [...levels];
  bands
    .toSorted((a, b) => a.start - b.start || a.side - b.side)
    .forEach(({ level }, at) => (sorted[bands[at].place] = level));
  return sorted;
}
