/**
 * An item of a typed list: quoted, or a negative number with a decimal comma, or anything up to a comma. The second
 * keeps -200,0 from also making zero a missing value; -200, 0 is two items.
 */
const ITEM = /,\s*(?:"((?:[^"]|"")*)"\s*(?=,|$)|(-\d+,(?:0+|9{1,2}))(?=,|$)|([^,]*))/g;

/** Items between commas. An item with a comma in it is quoted, as in CSV. */
export function parseList(text: string): string[] {
  return [...`,${text}`.matchAll(ITEM)].map(
    ([, quoted, number, plain]) => quoted?.replaceAll('""', '"') ?? number ?? plain.trim(),
  );
}

export function formatList(items: string[], separator: string = ","): string {
  const quote = (item: string, index: number): boolean => /[",]/.test(item) || (index > 0 && /^[09]+$/.test(item));
  return items.map((item, index) => (quote(item, index) ? `"${item.replaceAll('"', '""')}"` : item)).join(separator);
}
