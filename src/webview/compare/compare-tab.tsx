import type { JSX } from "preact";
import type { TabProps } from "../session";

export function CompareTab(_props: TabProps): JSX.Element {
  return <></>;
}
