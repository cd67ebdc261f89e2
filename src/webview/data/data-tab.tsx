import type { JSX } from "preact";
import type { TabProps } from "../session";

export function DataTab(_props: TabProps): JSX.Element {
  return <></>;
}
