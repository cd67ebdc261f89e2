import "../../../media/styles/offer.css";
import type { JSX } from "preact";
import type { TreeSize } from "../../model/validation";
import type { SizePath } from "../../protocol/score";
import { wordLeaves } from "../../wording/tree";
import type { SizeMeasure } from "./size-chart";

const MOST_READABLE_LEAVES = 32;
/** A smaller tree still is offered if it keeps this share of what the chosen one gains over a single leaf. */
const KEPT_SHARE = 0.95;

/** The position on the path of a size that can be read at a sitting, unless the chosen size already can. */
export function readableSize({ sizes, preferred }: SizePath, measure: SizeMeasure): number | undefined {
  if (sizes[preferred].leaves <= MOST_READABLE_LEAVES) return undefined;
  const gainAt = (size: TreeSize): number => measure.validated(size) - measure.validated(sizes[0]);
  const readable = sizes.filter(({ leaves }) => leaves <= MOST_READABLE_LEAVES);
  const enough = Math.min(KEPT_SHARE * gainAt(sizes[preferred]), Math.max(...readable.map(gainAt)));
  return readable.findIndex((size) => gainAt(size) >= enough) || undefined;
}

interface ReadableSizeProps {
  path: SizePath;
  /** What the size is chosen by, and what its cost is shown in. */
  chosenBy: SizeMeasure;
  shown: SizeMeasure;
  current: number;
  onPick: (size: number) => void;
}

/** Beside a large tree: a readable size, and what it costs. */
export function ReadableSize({ path, chosenBy, shown, current, onPick }: ReadableSizeProps): JSX.Element | null {
  const readable = readableSize(path, chosenBy);
  if (readable === undefined) return null;
  const [small, chosen] = [path.sizes[readable], path.sizes[path.preferred]];
  const [own, other] = [small, chosen].map((size) => shown.word(shown.validated(size)));
  return (
    <div class="offer">
      <button disabled={current === readable} onClick={() => onPick(readable)}>
        Use a readable size: {wordLeaves(small.leaves)}
      </button>
      <p class="soft">
        Validated {shown.name} {own}, against {other} with {wordLeaves(chosen.leaves)}.
      </p>
    </div>
  );
}
