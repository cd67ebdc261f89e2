import { sum } from "d3-array";
import type { JSX } from "preact";
import { countOf, formatShare } from "../../wording/format";
import type { Segment, SegmentPage } from "../../protocol/segments";
import type { TabProps } from "../session";
import { Icon } from "../ui/controls";
import { wordClass } from "../../wording/node";
import { wordValue } from "../../wording/segments";

interface TickedBarProps extends TabProps {
  page: SegmentPage;
  ticked: Segment[];
  onClear: () => void;
}

/** What the ticked segments come to together, and the way to their rows. */
export function TickedBar({ session, source, page, ticked, onClear }: TickedBarProps): JSX.Element {
  const tree = source.summary;
  const wordSide = (side: "training" | "test"): string => {
    const estimates = ticked.map((segment) => segment[side]!);
    const rows = countOf(
      sum(estimates, ({ rows }) => rows),
      `${side} row`,
    );
    const share = sum(estimates, ({ share }) => share);
    if (share === 0) return rows;
    const amount = sum(estimates, ({ share, value = 0 }) => share * value);
    const whole = page.overall[side]!.value!;
    const figure = `${tree.classes ? "rate" : "mean"} ${wordValue(tidy(amount / share), tree)}`;
    const cover =
      tree.classes && whole > 0
        ? `, ${formatShare(tidy(amount / whole))} of all ${wordClass(page.className!, tree)}`
        : "";
    return `${rows} (${formatShare(tidy(share))}), ${figure}${cover}`;
  };
  const share = sum(ticked, ({ training }) => training.share);
  const expected = sum(ticked, ({ training, forecast }) => training.share * (forecast?.value ?? 0));
  const ids = ticked.map(({ id }) => id);
  return (
    <footer aria-label="Ticked segments" role="group">
      {/* On the left, because VS Code shows its notifications on the right. */}
      <button class="quiet" onClick={() => void session.host.saveSegmentRows(source.revision, ids)}>
        <Icon name="save" />
        Save their rows…
      </button>
      <strong>{countOf(ticked.length, "segment")}</strong>
      <p>
        <span>{wordSide("training")}</span>
        {share > 0 && <span>new rows {wordValue(tidy(expected / share), tree)}</span>}
        {ticked[0].test && <span>{wordSide("test")}</span>}
      </p>
      <button class="link" onClick={onClear}>
        Clear
      </button>
    </footer>
  );
}

/** Shares that make up the whole may sum to a hair under 1, which would read ">99.9%". */
function tidy(figure: number): number {
  return Number(figure.toPrecision(12));
}
