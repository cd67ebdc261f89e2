import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { countOf } from "../../wording/format";
import type { SegmentsView } from "../../protocol/segments";
import type { TabProps } from "../session";
import { Icon } from "../ui/controls";

/** Copies or saves every segment, not only the page on screen. */
export function TableActions(props: TabProps & { view: SegmentsView; tested: boolean }): JSX.Element {
  const { session, source, view, tested } = props;
  const [status, setStatus] = useState("");
  useEffect(() => setStatus(""), [source, tested, view.className, view.order, view.descending]);
  const copy = async (): Promise<void> => {
    setStatus("Copying…");
    await session.host.copy(await session.query(tested ? "testedSegmentsText" : "segmentsText", view));
    setStatus(`Copied ${countOf(source.summary.leaves, "segment")}.`);
  };
  return (
    <div class="table-actions">
      <span role="status">{status}</span>
      <button
        class="quiet"
        title="Copy every segment, to paste into a spreadsheet"
        onClick={() => void copy().catch((error: Error) => setStatus(error.message))}
      >
        <Icon name="copy" />
        Copy table
      </button>
      <button
        class="quiet"
        title="Save every segment as CSV"
        onClick={() => void session.host.saveSegmentTable(source.revision, view, tested)}
      >
        <Icon name="save" />
        Save table…
      </button>
    </div>
  );
}
