/** The units that convert into each other, each with its size in a small unit of the same kind. */
const KINDS: Record<string, number>[] = [
  {
    ns: 1,
    µs: 1e3,
    us: 1e3,
    ms: 1e6,
    s: 1e9,
    sec: 1e9,
    second: 1e9,
    min: 6e10,
    minute: 6e10,
    h: 3.6e12,
    hr: 3.6e12,
    hour: 3.6e12,
    d: 8.64e13,
    day: 8.64e13,
    w: 6.048e14,
    week: 6.048e14,
  },
  { month: 1, yr: 12, year: 12 },
  { µg: 1, mg: 1e3, g: 1e6, kg: 1e9, t: 1e12, oz: 28_349_523.125, lb: 453_592_370 },
  { mm: 10, cm: 100, m: 1e4, km: 1e7, in: 254, ft: 3048, mi: 16_093_440, mile: 16_093_440 },
  { ml: 1, mL: 1, cl: 10, l: 1000, L: 1000 },
  { B: 1, kB: 1e3, KB: 1e3, MB: 1e6, GB: 1e9, TB: 1e12, KiB: 2 ** 10, MiB: 2 ** 20, GiB: 2 ** 30, TiB: 2 ** 40 },
  { W: 1, kW: 1e3, MW: 1e6 },
  { Wh: 1, kWh: 1e3, MWh: 1e6 },
];
const MEASURES = new Map(
  KINDS.flatMap((sizes, kind) => Object.entries(sizes).map(([unit, size]) => [unit, { kind, size }])),
);

/** A unit without its plural, so that 1 year and 2 years share one. */
function singular(unit: string): string {
  return unit.replace("μ", "µ").replace(/(?<=\p{Ll}{2})s?\.?$/u, "");
}

/** A number in another unit, or NaN if the two do not convert. */
export function convert(value: number, unit: string, wanted: string): number {
  if (singular(unit) === singular(wanted)) return value;
  const [from, to] = [MEASURES.get(singular(unit)), MEASURES.get(singular(wanted))];
  // Fifteen digits undo the rounding of the product, so that 0.57 s is 570 ms.
  return from && to?.kind === from.kind ? Number(((value * from.size) / to.size).toPrecision(15)) : NaN;
}
