const HOUR = 3_600_000;

/** A moment in ISO 8601, as short as it can be. Blank for one that no calendar has, such as infinity. */
export function momentText(milliseconds: number): string {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) return "";
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, "")
    .replace("T", " ");
}

/** A time of day or a duration, as hours, minutes and seconds. */
export function clockText(milliseconds: number): string {
  const size = Math.abs(milliseconds);
  const hours = String(Math.floor(size / HOUR)).padStart(2, "0");
  return (milliseconds < 0 ? "-" : "") + hours + new Date(size % HOUR).toISOString().slice(13, -1).replace(".000", "");
}
