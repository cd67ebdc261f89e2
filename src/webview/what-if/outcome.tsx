import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { classColor } from "../../diagram/palette";
import { shorten } from "../../diagram/shape";
import { countOf, formatShare } from "../../wording/format";
import { classShares, type TreeSummary } from "../../model/tree";
import type { PickedRow, Trace } from "../../protocol/what-if";
import { wordPrediction } from "../../wording/tree";
import type { QueryState } from "../use-query";

const MOST_CLASSES = 4;
const CLASS_LETTERS = 16;
const ACTUAL_LETTERS = 22;

interface OutcomeProps {
  tree: TreeSummary;
  trace: QueryState<Trace>;
  picked?: PickedRow;
}

/** The prediction for the tried row, with the likeliest classes. */
export function Outcome({ tree: latest, trace, picked }: OutcomeProps): JSX.Element {
  // An earlier answer stays while the next is fetched, and must be worded by its own tree.
  const answered = useRef(latest);
  if (!trace.loading) answered.current = latest;
  const tree = answered.current;
  const leaf = trace.answer?.leaf;
  const shares = (leaf ? classShares(leaf) : []).map((share, label) => ({ share, label }));
  if (shares.length > MOST_CLASSES) shares.sort((a, b) => b.share - a.share);
  return (
    <div class="outcome" role="status" aria-label="Prediction">
      {leaf && (
        <>
          <p class="verdict">
            <span class="remark">{tree.target}</span> <b>{wordPrediction(leaf, tree)}</b>
          </p>
          {shares.slice(0, MOST_CLASSES).map(({ share, label }) => (
            <p class="odds">
              <span title={tree.classes![label]}>{shorten(tree.classes![label], CLASS_LETTERS)}</span>{" "}
              <span class="odds-bar">
                <span style={{ width: `${100 * share}%`, background: classColor(label) }} />
              </span>
              <span>{formatShare(share)}</span>{" "}
            </p>
          ))}
          <p class="remark">From a leaf of {countOf(leaf.rows, "row")}.</p>
          <RowOrigin picked={picked} />
        </>
      )}
    </div>
  );
}

export function RowOrigin({ picked }: { picked?: PickedRow }): JSX.Element {
  return (
    <p class="remark actual" title={picked?.actual ?? undefined}>
      {picked ? `The file says ${shorten(picked.actual ?? "nothing", ACTUAL_LETTERS)}.` : "These values are your own."}
    </p>
  );
}
