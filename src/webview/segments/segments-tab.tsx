import type { JSX } from "preact";
import type { TabProps } from "../session";

export function SegmentsTab(_props: TabProps): JSX.Element {
  return <></>;
}
