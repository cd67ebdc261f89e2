import { bisector, range } from "d3-array";
import type { SizePath } from "../../protocol/score";
import type { TreeSize } from "../../model/validation";

const MOST_SIZES = 80;
const byLeaves = bisector(({ leaves }: TreeSize) => leaves);

/** Keeps sizes evenly spread on a log scale of leaves, which keeps every small one, and the preferred one's neighbours. */
export function thinPath({ sizes, preferred }: SizePath): SizePath {
  if (sizes.length <= MOST_SIZES) return { sizes, preferred };
  const most = sizes.at(-1)!.leaves;
  const spread = range(MOST_SIZES).map((step) => byLeaves.center(sizes, most ** (step / (MOST_SIZES - 1))));
  const wanted = new Set([...spread, preferred - 1, preferred, preferred + 1]);
  const kept = sizes.filter((_, index) => wanted.has(index));
  return { sizes: kept, preferred: kept.indexOf(sizes[preferred]) };
}
