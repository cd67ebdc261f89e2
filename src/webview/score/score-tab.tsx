import type { JSX } from "preact";
import type { TabProps } from "../session";

export function ScoreTab(_props: TabProps): JSX.Element {
  return <></>;
}
