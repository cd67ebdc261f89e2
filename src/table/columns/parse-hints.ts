import type { ValueFormat } from "../../model/column";

/** What a spelling has noticed in the cells that it read. */
export interface Remarks {
  units: Map<string, ValueFormat>;
  /** Whether there was a plain number other than zero, with no unit. */
  hasBare: boolean;
  /** The first date whose century is in doubt. */
  doubtfulCentury?: string;
}

export function noRemarks(): Remarks {
  return { units: new Map(), hasBare: false, doubtfulCentury: undefined };
}

export function addRemarks(remarks: Remarks, later: Remarks): void {
  for (const [unit, format] of later.units) if (!remarks.units.has(unit)) remarks.units.set(unit, format);
  remarks.hasBare ||= later.hasBare;
  remarks.doubtfulCentury ??= later.doubtfulCentury;
}
