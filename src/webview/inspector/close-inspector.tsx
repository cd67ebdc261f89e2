import type { JSX } from "preact";
import { focusDiagram } from "../diagram/focus";
import type { Session } from "../session";
import { IconButton } from "../ui/controls";

export function CloseInspector({ session }: { session: Session }): JSX.Element {
  const close = (): void => {
    focusDiagram();
    session.diagram.selected.value = undefined;
  };
  return <IconButton icon="close" label="Close the inspector" onClick={close} />;
}
